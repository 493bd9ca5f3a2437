import type { Classifier } from '../../classifier/classifier';
import { LANGUAGES, type Language } from '../../domain/language';
import type { Order } from '../../domain/order';
import type { Conversation, Mail, Reading, Routing } from '../../domain/reading';
import type { Request } from '../../domain/request';
import { detectLanguage } from '../detect';
import { isMachineMail } from '../mail/machine';
import { lexiconOf } from '../words/lexicon';
import { findAlarm } from './alarms';
import { bestScore } from './clause';
import { readFollowUp } from './follow-up';
import { Message } from './message';
import { forAgent, newRequests } from './requests';
import { writingOf, type Writing } from './writing';

export interface Sources {
  classifier: Classifier;
  sender: string;
  /** The sender's own orders. A message that goes straight to a person is read without them. */
  orders: () => Promise<Order[]>;
}

/** Past this, a request is too likely to be qualified somewhere that we misread. */
const LONGEST_TEXT = 8000;
const SHORT_TEXT = 8;
const EXCERPT = 300;
const BY_RULES: Routing = { routes: [], tier: 'rules', modelVersion: '' };
const UNREAD: Routing = { ...BY_RULES, routes: [{ route: 'agent', confidence: 1 }] };

/** For a text too short to detect, such as a bare "sí": the first language whose vocabulary knows most of it. */
function likeliestLanguage({ tokens }: Writing): Language {
  const opening = tokens.slice(0, SHORT_TEXT).filter(({ word }) => !/\d/.test(word));
  let best = { language: 'en' as Language, known: 0 };
  for (const language of LANGUAGES) {
    if (best.known === opening.length) break;
    const found = lexiconOf(language).cues.find(opening);
    const known = opening.filter((_, at) => found.some(({ from, to }) => from <= at && at < to)).length;
    if (known > best.known) best = { language, known };
  }
  return best.language;
}

/** The classifier's own routes come first and in its order, then those that only a clause bore out. */
function routingOf(requests: Request[], message: Message): Routing {
  const decision = message.decision ?? BY_RULES;
  if (requests.length === 0) return decision;
  const asked = new Set(requests.map(({ route }) => route));
  const decided = decision.routes.filter(({ route }) => asked.has(route));
  const added = [...asked]
    .filter((route) => !decided.some((entry) => entry.route === route))
    .map((route) => ({ route, confidence: route === 'agent' ? 0 : bestScore(message.clauses, route) }))
    .sort((a, b) => b.confidence - a.confidence);
  return { ...decision, routes: [...decided, ...added] };
}

const onlyThanks = ({ clauses }: Message): boolean =>
  clauses.some((clause) => clause.has('thanks', 'yes', 'no')) &&
  clauses.every(
    (clause) =>
      !clause.asks &&
      !clause.has('but', 'want', 'hedge') &&
      clause.role !== 'faulted' &&
      (clause.unknownWords() <= 3 || clause.has('thanks')),
  );

/** Turns a ticket's unread messages into requests, and into answers to its open ones. */
export async function readConversation(conversation: Conversation, sources: Sources): Promise<Reading> {
  const { classifier, sender } = sources;
  const mails = conversation.mails.filter((mail) => !isMachineMail(mail, sender));
  if (mails.length === 0) return { kind: 'machine' };

  const writing = writingOf(mails, conversation.followUp);
  const { text, tokens } = writing;
  const excerpt = text.slice(0, EXCERPT).replace(/[\ud800-\udbff]$/, '');
  const detected = detectLanguage(text);
  const served = detected === 'other' ? undefined : detected;
  const language = served ?? conversation.language ?? likeliestLanguage(writing);
  const lexicon = lexiconOf(language);

  const alarm = findAlarm(text, tokens, lexicon, classifier);
  if (alarm && alarm !== 'possible') return { kind: 'alarm', language, excerpt, alarm };
  if (tokens.length === 0 || detected === 'other' || text.length > LONGEST_TEXT) {
    // What we could not read may have been a retraction.
    const answers = conversation.open.map(({ number }) => ({ number, answer: { stance: 'unsure' as const } }));
    return { kind: 'requests', language, excerpt, routing: UNREAD, requests: [forAgent()], answers };
  }

  const message = new Message(writing, await sources.orders(), lexicon, classifier);
  const { followUp, open } = conversation;
  const { requests, answers } = followUp
    ? await readFollowUp(message, conversation)
    : { requests: await newRequests(message, []), answers: [] };

  const mayWrite = message.orders.length > 0 && requests.some(({ route }) => route !== 'tracking');
  if (alarm === 'possible' && mayWrite) requests.splice(0, Infinity, forAgent());

  if (requests.length === 0 && answers.length === 0) {
    const asked = open.some(({ question }) => question);
    if (followUp && !asked && onlyThanks(message)) return { kind: 'thanks', language };
    if (open.length === 0) requests.push(forAgent());
  }
  return { kind: 'requests', language, excerpt, routing: routingOf(requests, message), requests, answers };
}

/** A ticket's first message. */
export const opening = (mail: Mail): Conversation => ({
  mails: [mail],
  followUp: false,
  open: [],
  earlierOrderIds: [],
});

/** The routes that the running router would choose for this mail with no orders at hand. */
export async function routeMail(mail: Mail, classifier: Classifier): Promise<Routing> {
  const reading = await readConversation(opening(mail), { classifier, sender: '', orders: async () => [] });
  return reading.kind === 'requests' ? reading.routing : UNREAD;
}
