// Conditions, and the IT blocks that put instructions under them.

import { CONDITIONS } from '../../../emulator/isa/thumb/fields.ts';

export const ALWAYS = CONDITIONS.indexOf('al');

export const CONDITION_NUMBERS: ReadonlyMap<string, number> = new Map([
  ...CONDITIONS.map((name, number) => [name, number] as const),
  ['hs', CONDITIONS.indexOf('cs')],
  ['lo', CONDITIONS.indexOf('cc')],
]);

/** The field `mask` for the letters that follow `it`. */
export function itMask(letters: string, condition: number): number {
  const bits = [...letters].reduce((mask, letter) => (mask << 1) | ((condition & 1) ^ Number(letter === 'e')), 0);
  return ((bits << 1) | 1) << (3 - letters.length);
}

/** The condition of each instruction in the block. */
export function itConditions(mask: number, condition: number): number[] {
  const conditions = [condition];
  for (let rest = mask; (rest & 0b111) !== 0; rest = (rest << 1) & 0b1111)
    conditions.push((condition & ~1) | (rest >> 3));
  return conditions;
}
