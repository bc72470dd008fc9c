import { useEffect, useRef, useState } from 'react';

interface Reply<Answer> {
  /** To an earlier question while `isPending`. */
  readonly answer?: Answer;
  readonly isPending: boolean;
}

/** Asks one question at a time, and again for as long as it gives undefined. Only the latest is waited for. */
export function useReply<Answer>(question: (() => Promise<Answer | undefined>) | undefined): Reply<Answer> {
  const [reply, setReply] = useState<{ question?: unknown; answer?: Answer }>({});
  const queue = useRef<Promise<void>>(Promise.resolve());
  useEffect(() => {
    if (!question) return;
    let isWanted = true;
    queue.current = queue.current
      .then(async () => {
        let answer: Answer | undefined;
        while (isWanted && answer === undefined) answer = await question();
        if (answer !== undefined) setReply({ question, answer });
      })
      // The worker has gone on to another run, about which the question is soon put again.
      .catch(() => setReply({ question }));
    return () => void (isWanted = false);
  }, [question]);
  return { answer: reply.answer, isPending: question !== undefined && reply.question !== question };
}
