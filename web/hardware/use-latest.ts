import { useEffect, useState } from 'react';

interface Latest<Value> {
  /** Of the last request that succeeded. It stays while the next is being worked out. */
  readonly value?: Value;
  readonly problem?: string;
}

/** Calls `ask` whenever it is another function. */
export function useLatest<Value>(ask: () => Promise<Value>): Latest<Value> {
  const [latest, setLatest] = useState<Latest<Value>>({});
  useEffect(() => {
    let isCurrent = true;
    ask().then(
      (value) => isCurrent && setLatest({ value }),
      ({ message }: Error) => isCurrent && setLatest(({ value }) => ({ value, problem: message })),
    );
    return () => void (isCurrent = false);
  }, [ask]);
  return latest;
}
