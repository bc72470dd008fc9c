import { useState, type KeyboardEvent } from 'react';

const MOVES: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export interface RovingFocus<Part> {
  /** For the element around all the parts. */
  readonly groupProps: { readonly onKeyDown: (event: KeyboardEvent) => void };
  readonly targetProps: (part: Part) => {
    readonly tabIndex: number;
    readonly 'data-order': number;
    readonly onFocus: () => void;
  };
}

/** Makes many parts of a picture one tab stop. The arrow keys move among them, in their order. */
export function useRovingFocus<Part>(parts: readonly Part[]): RovingFocus<Part> {
  const [focused, setFocused] = useState(0);
  const stop = Math.min(focused, parts.length - 1);
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    event.currentTarget.querySelector<SVGElement>(`[data-order="${stop + move}"]`)?.focus();
  };
  return {
    groupProps: { onKeyDown },
    targetProps: (part) => {
      const order = parts.indexOf(part);
      return { tabIndex: order === stop ? 0 : -1, 'data-order': order, onFocus: () => setFocused(order) };
    },
  };
}
