import { useEffect, useEffectEvent } from 'react';

export interface Shortcut {
  /** As `aria-keyshortcuts` writes it. */
  readonly keys: string;
  readonly act: () => void;
}

/** Keys mean what they usually do in a field, and Space does on a control. */
function belongsToTarget({ target, key }: KeyboardEvent): boolean {
  const owners =
    key === ' '
      ? 'input:not([type=range]), textarea, select, button, summary, [role=button]'
      : 'input:not([type=range]), textarea, select';
  return target instanceof Element && target.matches(owners);
}

export function useShortcuts(shortcuts: readonly Shortcut[]): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || belongsToTarget(event)) return;
    const keys = `${event.shiftKey ? 'Shift+' : ''}${event.key === ' ' ? 'Space' : event.key}`;
    const shortcut = shortcuts.find((each) => each.keys === keys);
    if (!shortcut) return;
    event.preventDefault();
    shortcut.act();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
