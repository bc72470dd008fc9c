// Ways to damage a valid input. Few changes at a time let most of it be read before something is refused.

import type { Dice } from '../../library/assembler/fixtures.ts';

const EDGE_VALUES = [
  0,
  1,
  2,
  0x7f,
  0x80,
  0xff,
  0x7fff,
  0xfff1,
  0xfff2,
  0xffff,
  0xffffff,
  2 ** 31 - 1,
  2 ** 31,
  -16,
  -1,
];
const MOST_CHANGES = 4;
const MOST_REPEATED_CHARACTERS = 1_000_000;

/** Changes fall within one of the `parts`, which are views of `original`. */
export function mutatedBytes(dice: Dice, original: Uint8Array, parts: readonly Uint8Array[]): Uint8Array {
  const bytes = original.slice();
  for (let count = dice.between(1, MOST_CHANGES); count > 0; count--) {
    const part = dice.pick(parts);
    const start = part.byteOffset - original.byteOffset;
    const place = (): number => start + dice.between(0, part.length - 1);
    const [offset, other, length] = [place(), place(), dice.between(1, 40)];
    const value = dice.pick([dice.pick(EDGE_VALUES), dice.word(), dice.between(0, 40), dice.nearLimit(31)]);
    const word = new Uint8Array(Uint32Array.of(value).buffer);
    dice.pick([
      () => (bytes[offset]! ^= 1 << dice.between(0, 7)),
      () => (bytes[offset] = value),
      () => bytes.set(word.subarray(0, Math.min(dice.pick([2, 4]), bytes.length - (offset & ~1))), offset & ~1),
      () => bytes.copyWithin(offset, other, other + length),
      () => bytes.fill(value, offset, offset + length),
    ])();
  }
  return dice.oneIn(50) ? bytes.subarray(0, dice.between(0, bytes.length)) : bytes;
}

export const piecesOf = (text: string): string[] => text.match(/#?[\w.]+|\s+|[^]/g) ?? [''];

/** Works on words, marks and lines. New ones come from `vocabulary`. */
export function mutatedText(dice: Dice, original: string, vocabulary: readonly string[]): string {
  let text = original;
  for (let count = dice.oneIn(3) ? dice.between(2, MOST_CHANGES) : 1; count > 0; count--) {
    const pieces = dice.oneIn(4) ? text.split(/(?<=\n)/) : piecesOf(text);
    const index = dice.between(0, pieces.length - 1);
    const piece = pieces[index]!;
    const run = pieces.slice(index, index + dice.between(1, 4)).join('');
    const repeats = Math.min(2 ** dice.between(1, 16), MOST_REPEATED_CHARACTERS / (run.length + 1));
    pieces[index] = dice.oneIn(40)
      ? run.repeat(repeats)
      : dice.pick(['', dice.pick(pieces), dice.pick(vocabulary), piece + dice.pick(vocabulary), run + piece]);
    if (dice.oneIn(10)) pieces[index] = String(dice.nearLimit(40));
    text = pieces.join('');
  }
  return text;
}
