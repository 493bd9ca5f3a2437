/** Remembers a pure function's answers. It forgets them all when it holds `most`, and `forMs` after the first. */
export function memo<Answer extends object>(
  { most, forMs }: { most: number; forMs: number },
  answerTo: (text: string) => Answer,
): (text: string) => Answer {
  const known = new Map<string, Answer>();
  let timer: NodeJS.Timeout | undefined;
  function forget(): void {
    clearTimeout(timer);
    known.clear();
  }
  return (text) => {
    let answer = known.get(text);
    if (answer) return answer;
    if (known.size >= most) forget();
    if (known.size === 0) timer = setTimeout(forget, forMs).unref();
    known.set(text, (answer = answerTo(text)));
    return answer;
  };
}
