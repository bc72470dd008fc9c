import { useEffect, useEffectEvent, useState } from 'react';

/** Neither is there while the work is being done. */
export interface Answer<Value> {
  readonly value?: Value;
  readonly problem?: string;
}

/** Asks once for each `key`. With `isWanted` false it waits, but keeps what it has. */
export function useAnswer<Value>(key: string, ask: () => Promise<Value>, isWanted: boolean): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value> & { key?: string }>({});
  const isDue = isWanted && answer.key !== key;
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    if (!isDue) return;
    let isCurrent = true;
    askNow().then(
      (value) => isCurrent && setAnswer({ key, value }),
      (error: Error) => isCurrent && setAnswer({ key, problem: error.message }),
    );
    return () => void (isCurrent = false);
  }, [key, isDue]);
  return answer.key === key ? answer : {};
}
