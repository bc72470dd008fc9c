import type { Board } from '../../../emulator/boards.ts';
import type { Field } from './field.ts';

/** The terms of a relocation's formula, by the letters of "ELF for the Arm Architecture". */
export interface Terms {
  /** The symbol's address. */
  readonly S: number;
  /** The addend. */
  readonly A: number;
  /** 1 if the symbol is a Thumb function, and otherwise 0. */
  readonly T: number;
  /** The address of the place being patched. */
  readonly P: number;
}

export interface Formula {
  /** What a message calls the result, before the symbol's name. */
  readonly noun: string;
  /** The result is taken as a signed 32-bit number. */
  compute(terms: Terms): number;
}

/** A row of an instruction set's table: compute a number, check it, and store it. */
export interface RelocationType {
  /** What stands for it in a file. */
  readonly number: number;
  readonly formula: Formula;
  readonly field: Field;
  /** The lowest and highest result that fits. Without one, the field takes the low bits of anything. */
  readonly range?: readonly [number, number];
  readonly multipleOf?: number;
  /** Follows the message about a result that is out of range. */
  readonly advice?: string;
  /** The bytes that replace the instruction if its target is weak and undefined. */
  readonly withoutTarget?: (board: Board) => readonly number[];
}

export const VALUE: Formula = { noun: 'value of', compute: ({ S, A }) => S + A };
export const OFFSET: Formula = { noun: 'offset to', compute: ({ S, A, P }) => S + A - P };

/** The checks for a branch offset of `bitCount` bits, of which the lowest is not stored. */
export function branchReach(bitCount: number): Pick<RelocationType, 'range' | 'multipleOf'> {
  const limit = 2 ** (bitCount - 1);
  return { range: [-limit, limit - 2], multipleOf: 2 };
}
