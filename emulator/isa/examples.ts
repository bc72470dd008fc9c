// Random instruction words for a row, for the tests that must cover every encoding.

import { decodeFields, depositField, type Layout } from './layout.ts';

/** A word that `layout` defines. `randomWord` returns 32 random bits. */
export function exampleWord(layout: Layout, randomWord: () => number): number {
  for (;;) {
    let word = layout.match;
    for (const field of layout.fields) {
      // Mistakes gather at a field's ends, so all zeros and all ones come up often.
      const bits = [0, -1][randomWord() % 8] ?? randomWord();
      word = (word | depositField(field, bits + field.bias)) >>> 0;
    }
    if (decodeFields(layout, word)) return word;
  }
}
