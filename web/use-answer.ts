import { useEffect, useEffectEvent, useState } from 'react';

/** Neither is there while the work is being done. */
export interface Answer<Value> {
  readonly value?: Value;
  readonly problem?: string;
}

/** Asks once for each `key`, and aborts what is no longer wanted. With `isWanted` false it waits, but keeps what it has. */
export function useAnswer<Value>(
  key: string,
  ask: (signal: AbortSignal) => Promise<Value>,
  isWanted = true,
): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value> & { key?: string }>({});
  const isDue = isWanted && answer.key !== key;
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    if (!isDue) return;
    const asking = new AbortController();
    askNow(asking.signal).then(
      (value) => asking.signal.aborted || setAnswer({ key, value }),
      (error: Error) => asking.signal.aborted || setAnswer({ key, problem: error.message }),
    );
    return () => asking.abort();
  }, [key, isDue]);
  return answer.key === key ? answer : {};
}
