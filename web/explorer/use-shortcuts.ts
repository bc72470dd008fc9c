import { useContext, useEffect, useEffectEvent } from 'react';
import { FrameContext } from './explorer-context.ts';

export interface Shortcut {
  /** As `aria-keyshortcuts` writes it. */
  readonly keys: string;
  readonly act: () => void;
}

const EDITORS = 'textarea, .cm-editor *, dialog, dialog *';
const FIELDS = `${EDITORS}, input:not([type=range]), select`;
const CONTROLS = `${FIELDS}, button, summary, [role=button]`;

/** Keys mean what they usually do in a field, and Space does on a control. A talk's keys work from a field too. */
function belongsToTarget({ target, key }: KeyboardEvent): boolean {
  const owners = key === ' ' ? CONTROLS : /^Page|^Escape/.test(key) ? EDITORS : FIELDS;
  return target instanceof Element && target.matches(owners);
}

/** In prose, they work only while the focus is inside their explorer. */
export function useShortcuts(shortcuts: readonly Shortcut[]): void {
  const frame = useContext(FrameContext);
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (frame && !frame.current?.contains(document.activeElement)) return;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || belongsToTarget(event)) return;
    const keys = `${event.shiftKey ? 'Shift+' : ''}${event.key === ' ' ? 'Space' : event.key}`;
    // Caps Lock changes a letter's case.
    const shortcut = shortcuts.find((each) => each.keys.toLowerCase() === keys.toLowerCase());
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
