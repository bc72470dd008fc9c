import { useState, type KeyboardEvent } from 'react';
import { answering, arrows } from './keys.ts';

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
  const onKeyDown = answering(
    arrows((move, { currentTarget }) =>
      currentTarget.querySelector<SVGElement>(`[data-order="${stop + move}"]`)?.focus(),
    ),
  );
  return {
    groupProps: { onKeyDown },
    targetProps: (part) => {
      const order = parts.indexOf(part);
      return { tabIndex: order === stop ? 0 : -1, 'data-order': order, onFocus: () => setFocused(order) };
    },
  };
}
