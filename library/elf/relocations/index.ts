// Finds a relocation's row in the tables, and carries it out.

import type { InstructionSet } from '../../../emulator/boards.ts';
import { AVR_RELOCATIONS, UNSUPPORTED_AVR_RELOCATIONS } from './avr.ts';
import { THUMB_RELOCATIONS, UNSUPPORTED_THUMB_RELOCATIONS } from './thumb.ts';
import type { RelocationType } from './type.ts';

/** A relocation whose addresses are known. */
export interface Fixup {
  /** Its name in the platform's ABI, such as `R_ARM_THM_CALL`. */
  readonly type: string;
  /** Where the instruction or datum is in the bytes to patch. */
  readonly offset: number;
  /** Where it is in memory. */
  readonly address: number;
  readonly target: FixupTarget;
  /**
   * As in `Relocation`: the whole addend, whatever the bytes held before. On Arm it includes the lead of the program
   * counter, so a branch, literal load or `adr` to `label + n` has `n - 4`. On AVR, a branch there has just `n`.
   */
  readonly addend: number;
}

export interface FixupTarget {
  /** For messages. */
  readonly name: string;
  /** In bytes, and without the Thumb bit. */
  readonly address: number;
  /** A pointer to a Thumb function gets bit 0 set. A branch needs no such mark. */
  readonly isThumbFunction?: boolean;
}

const TYPES = new Map(Object.entries({ ...THUMB_RELOCATIONS, ...AVR_RELOCATIONS }));
const NAMES = {
  thumb: namesByNumber(THUMB_RELOCATIONS, UNSUPPORTED_THUMB_RELOCATIONS),
  avr: namesByNumber(AVR_RELOCATIONS, UNSUPPORTED_AVR_RELOCATIONS),
};

/**
 * Fills in one field of `bytes`. If the value does not fit, it changes nothing and returns the reason, so that the
 * caller can add a location.
 */
export function applyRelocation(bytes: Uint8Array, fixup: Fixup): string | undefined {
  const { offset, target } = fixup;
  const type = TYPES.get(fixup.type);
  if (!type) return `the relocation ${fixup.type} is not supported`;
  if (offset + type.field.byteCount > bytes.length) return 'the place to patch is outside its section';

  const terms = { S: target.address, A: fixup.addend, T: target.isThumbFunction ? 1 : 0, P: fixup.address };
  const value = type.formula.compute(terms) | 0;
  const misfit = explainMisfit(type, value);
  if (misfit) return `the ${type.formula.noun} '${target.name}' is ${value}, but ${misfit}`;
  type.field.write(bytes, offset, value);
  return undefined;
}

export function findRelocationType(name: string): RelocationType | undefined {
  return TYPES.get(name);
}

export function relocationName(instructionSet: InstructionSet, number: number): string {
  return NAMES[instructionSet].get(number) ?? `type ${number}`;
}

function explainMisfit({ range, multipleOf, advice }: RelocationType, value: number): string | undefined {
  if (range && (value < range[0] || value > range[1])) {
    return `only ${range[0]} to ${range[1]} would fit${advice ? `; ${advice}` : ''}`;
  }
  if (multipleOf && value % multipleOf !== 0) return `only a multiple of ${multipleOf} would fit`;
  return undefined;
}

function namesByNumber(
  supported: Record<string, RelocationType>,
  unsupported: Record<string, number>,
): Map<number, string> {
  return new Map([
    ...Object.entries(supported).map(([name, { number }]) => [number, name] as const),
    ...Object.entries(unsupported).map(([name, number]) => [number, name] as const),
  ]);
}
