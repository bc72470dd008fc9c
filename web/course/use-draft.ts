import { useState } from 'react';
import { useLeaveGuard } from '../use-leave-guard.ts';
import { save, useProgress } from './progress.ts';

/**
 * A stored text that is being typed. Storing takes a moment, so what was typed shows until the store has caught up.
 * From then on the store's text shows again, with any change that another tab makes.
 */
export function useDraft(key: string, initial: string): [string, (text: string) => void] {
  const stored = useProgress().records.get(key)?.text ?? initial;
  const [draft, setDraft] = useState<string>();
  if (draft === stored) setDraft(undefined);
  useLeaveGuard(draft !== undefined);
  const type = (text: string): void => {
    setDraft(text);
    save(key, (saved) => (saved?.text === text ? saved : { text, hints: saved?.hints }));
  };
  return [draft ?? stored, type];
}
