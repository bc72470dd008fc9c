import type { KeyboardEvent, SVGProps } from 'react';

export type KeyActions = Readonly<Record<string, (event: KeyboardEvent) => void>>;

/** Answers these keys, so that the page's own shortcuts stand back. With a modifier, a key stays the browser's. */
export const answering =
  (actions: KeyActions) =>
  (event: KeyboardEvent): void => {
    // On most keyboards, a sign such as + needs Shift.
    const isModified = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key.length > 1);
    if (isModified || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]!(event);
  };

/** Makes an `svg` one tab stop that answers these keys. */
export function keyed(label: string, actions: KeyActions): SVGProps<SVGSVGElement> {
  return { role: 'application', tabIndex: 0, 'aria-label': label, onKeyDown: answering(actions) };
}

/** The arrow keys, each with -1 or 1. */
export function arrows(across: Move, down: Move = across): KeyActions {
  return {
    ArrowLeft: (event) => across(-1, event),
    ArrowRight: (event) => across(1, event),
    ArrowUp: (event) => down(-1, event),
    ArrowDown: (event) => down(1, event),
  };
}

type Move = (sign: number, event: KeyboardEvent) => void;
