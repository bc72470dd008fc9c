// How the catalog describes an operation. Its mathematics is said once, and each variant is a line.
// A kernel's arguments, ranges and secrets are not here: they are its `in` and `out` annotations.

import type { Cpu } from '../../emulator/boards.ts';
import type { Expectation } from './expectation.ts';

/** A number or a polynomial. 64-bit numbers are bigints. */
export type Datum = number | bigint | readonly number[];
export type Data = Readonly<Record<string, Datum>>;

export type Picture = 'multiplication' | 'butterflies';

export interface Variant {
  readonly name: string;
  readonly cpu: Cpu;
  /** Under native/. */
  readonly source: string;
  readonly constantTime: boolean;
  /** Outputs that do not depend on the input, such as a factor that the result carries. */
  readonly constants?: Readonly<Record<string, number>>;
}

export interface Operation<Inputs extends object = Data> {
  /** `subject/operation`. */
  readonly id: string;
  readonly title: string;
  /** Every variant defines it, so that one can be linked in place of another. */
  readonly symbol: string;
  readonly picture: Picture;
  /** The modulus that the results are meant in, if there is one. */
  readonly modulus?: number;
  readonly inputs: readonly (keyof Inputs & string)[];
  readonly outputs: readonly string[];
  /** Arguments that are worked out from the inputs beforehand. A kernel takes the ones that its contract names. */
  readonly prepared?: {
    /** They come from these inputs, which count only modulo `modulus` and so may be any 32-bit numbers. */
    readonly from: readonly (keyof Inputs & string)[];
    compute(inputs: Inputs): Data;
  };
  expected(inputs: Inputs, constants: Readonly<Record<string, number>>): Readonly<Record<string, Expectation>>;
  /** For each CPU, the first constant-time variant is the default, so it must be the fastest of them. */
  readonly variants: readonly Variant[];
}

/** Forgets the inputs' types, which the kernel's contract enforces when it is run. */
export function operation<Inputs extends object>(description: Operation<Inputs>): Operation {
  return description as unknown as Operation;
}
