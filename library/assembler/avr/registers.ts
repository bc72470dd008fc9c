import { POINTERS } from '../../../emulator/isa/avr/fields.ts';
import type { RegisterSyntax } from '../annotations/parse.ts';

const NAMES = Array.from({ length: 32 }, (_, number) => `r${number}`);
const PAIRS = new Map<string, number>(Object.entries(POINTERS));

const NUMBERS = new Map([
  ...NAMES.flatMap((name, number) => [[name, number] as const, [name.toUpperCase(), number] as const]),
  ...[...PAIRS].flatMap(([name, low]) => [[`${name}L`, low] as const, [`${name}H`, low + 1] as const]),
]);

/** r0 to r31, and XL to ZH, in either case. */
export function registerNumber(name: string): number | undefined {
  return NUMBERS.get(name) ?? (name.length <= 3 ? NUMBERS.get(name.toUpperCase()) : undefined);
}

/** The low register of X, Y or Z. */
export function pairNumber(name: string): number | undefined {
  return PAIRS.get(name);
}

export const AVR_REGISTERS: RegisterSyntax = {
  names: NAMES,
  bits: 8,
  takesNumbers: true,
  lookUp(name) {
    const [single, low] = [registerNumber(name), pairNumber(name)];
    if (single !== undefined) return [single];
    return low === undefined ? undefined : [low + 1, low];
  },
};
