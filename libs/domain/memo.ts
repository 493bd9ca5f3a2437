/** Remembers the answers of a pure function. It starts afresh at `most`, so hostile input cannot fill memory. */
export function memo<Answer extends {}>(most: number, answerTo: (text: string) => Answer): (text: string) => Answer {
  const known = new Map<string, Answer>();
  return (text) => {
    let answer = known.get(text);
    if (answer !== undefined) return answer;
    if (known.size >= most) known.clear();
    known.set(text, (answer = answerTo(text)));
    return answer;
  };
}
