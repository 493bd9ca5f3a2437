import { memo } from '../../platform/memo';
import type { Lexicon } from '../words/lexicon';
import { isHan } from '../words/phrase-book';
import { tokenize, type Token } from './tokens';

/** A word by which a customer may name a product. */
export interface Name {
  word: string;
  /** It says what the product is, rather than describes it. */
  head: boolean;
  /** False for a synonym, or a guess at the end of a compound. */
  exact: boolean;
}

type Names = ReadonlyMap<string, Name>;

/** A shop sells the same products all day. */
const RECENT_TITLES = { most: 2000, forMs: 3_600_000 };
export const SHORTEST_PART = 4;
const LONGEST_NAME = 200;
const NAME_END = /\s[-–—|/]\s|[,(（]/;

/** The position of the noun that says what the product is. */
function headOf(title: string, tokens: Token[], lexicon: Lexicon): number {
  const nameEnd = NAME_END.exec(title)?.index ?? title.length;
  const nouns: number[] = [];
  for (const [at, { word, start }] of tokens.entries()) {
    const previous = tokens[at - 1];
    const afterChinese = previous && isHan(previous.word) && previous.end !== start && nouns.length > 1;
    if (nouns.length > 0 && (start >= nameEnd || lexicon.prepositions.has(word) || afterChinese)) break;
    const noun = (word.length > 2 || isHan(word)) && !/\d/.test(word) && !lexicon.grammar.has(word);
    if (noun && !lexicon.bundles.has(word)) nouns.push(at);
  }
  const { head, compounds } = lexicon.vocabulary;
  if (!compounds) return nouns.at(head === 'first' ? 0 : -1) ?? -1;
  // German names often put colour or material after the noun.
  const isGoods = (at: number): boolean => lexicon.goods.has(lexicon.stem(tokens[at]!.word));
  const [longest] = nouns.toSorted((a, b) => tokens[b]!.word.length - tokens[a]!.word.length);
  return nouns.findLast(isGoods) ?? longest ?? -1;
}

/** The end of a compound names the product too: "Fahrradlampe", "headlamp", "保温杯". */
function endingsOf(noun: string, lexicon: Lexicon): Name[] {
  const shortest = isHan(noun) ? 1 : 3;
  const endings: Name[] = [];
  for (let cut = shortest; cut <= noun.length - shortest; cut++) {
    const word = noun.slice(cut);
    const exact = lexicon.goods.has(lexicon.stem(word));
    if (exact || (lexicon.vocabulary.compounds && word.length > SHORTEST_PART))
      endings.push({ word, head: true, exact });
  }
  return endings;
}

function findNames(title: string, lexicon: Lexicon): Names {
  const tokens = tokenize(title);
  // Chinese is filed two characters at a time.
  const words = tokens.map(({ word, start }, at) => {
    const previous = tokens[at - 1];
    return isHan(word) && previous?.end === start && isHan(previous.word) ? previous.word + word : word;
  });
  const names = new Map<string, Name>();
  const add = (name: Name, stem = lexicon.stem(name.word)): void => void (names.has(stem) || names.set(stem, name));

  const noun = words[headOf(title, tokens, lexicon)];
  const nouns = noun ? [{ word: noun, head: true, exact: true }, ...endingsOf(noun, lexicon)] : [];
  if (nouns[0]) add(nouns[0]);
  for (const word of words) {
    if (!lexicon.grammar.has(word) && !(isHan(word) && word.length === 1)) add({ word, head: false, exact: true });
  }
  for (const name of nouns) add(name);
  for (const { word } of nouns) {
    for (const synonym of lexicon.goods.get(lexicon.stem(word)) ?? []) {
      add({ word, head: true, exact: isHan(word) && synonym.includes(word) }, synonym);
    }
  }
  return names;
}

const finders = new Map<Lexicon, (title: string) => Names>();

/** The words that may name the product with this title, by their stems. */
export function namesOf(title: string, lexicon: Lexicon): Names {
  const find = finders.get(lexicon) ?? memo(RECENT_TITLES, (text) => findNames(text, lexicon));
  finders.set(lexicon, find);
  return find(title.slice(0, LONGEST_NAME));
}
