// How the catalog describes an operation. Its mathematics is said once, and each variant is a line.
// A kernel's arguments, ranges and secrets are not here: they are its `in` and `out` annotations.

import type { Cpu } from '../../emulator/boards.ts';
import type { Bounds } from '../assembler/index.ts';
import type { Defines } from './builds.ts';
import type { Expectation } from './expectation.ts';

/** A number, a polynomial or several end to end, or a byte string. 64-bit numbers are bigints. */
export type Datum = number | bigint | readonly number[] | Uint8Array;
export type Data = Readonly<Record<string, Datum>>;
/** A verifier's answer is true or false. */
export type Output = Datum | boolean;
export type Outputs = Readonly<Record<string, Output>>;

/** `stages` shows any kernel's regions against time, and `scheme` those of a whole scheme. */
export type Picture = 'multiplication' | 'butterflies' | 'nussbaumer' | 'keccak' | 'stages' | 'scheme';

export interface InputShape {
  /** Of a polynomial or a byte string. Missing for a number. */
  readonly length?: number;
  /** Of each element. */
  readonly bounds: Bounds;
  /** What a seed draws from, where that is less than the bounds allow. */
  readonly usual?: Bounds;
  /** The most coefficients that may differ from zero. */
  readonly weight?: number;
  /** In JSON, it is written in hexadecimal. */
  readonly isBytes?: boolean;
  /** A byte string may have any length up to this. `length` is then only what a seed draws. */
  readonly mostBytes?: number;
}

/** Between the form in which an operation is stated and the one that a kernel works in. It is not timed. */
export interface Conversion<Inputs> {
  /** More arguments, or other forms of the inputs. A kernel takes the ones that its contract names. */
  prepare?(inputs: Inputs): Data;
  /** The operation's outputs, from those of the contract. */
  interpret?(outputs: Data): Outputs;
}

export interface Variant<Inputs = Data> extends Conversion<Inputs> {
  readonly name: string;
  readonly cpu: Cpu;
  /** The file under native/ that defines the operation's symbol: assembly, or C that `npm run rebuild` has compiled. */
  readonly source: string;
  /** The files under native/ that define what it calls. */
  readonly links?: readonly string[];
  /** Chooses among the builds of each C file that builds.ts compiles more than once. */
  readonly defines?: Defines;
  /** No branch, address or latency depends on a secret. */
  readonly constantTime: boolean;
  /** It is not constant-time because it looks up by a secret. Without a cache, its cycles still never vary. */
  readonly leaksOnlyAddresses?: boolean;
  /** What a seed draws each coefficient from, where the contract allows far more than any scheme passes. */
  readonly usual?: Bounds;
  /** In place of the operation's, where this method has a picture of its own. */
  readonly picture?: Picture;
  /** Outputs that do not depend on the input, such as a factor that the result carries. */
  readonly constants?: Readonly<Record<string, number>>;
}

/** A variant that converts no input, and so may serve several operations. */
export type PlainVariant = Omit<Variant, 'prepare'>;

/** The inputs of an operation that takes only byte strings. */
export type Bytes<Names extends string> = Record<Names, Uint8Array>;

/** What sets an operation of a whole scheme apart from a kernel. */
export interface Scheme<Inputs = Data> {
  /** The kinds of region that a run times. Those inside the kernels come by the million. */
  readonly regions: readonly string[];
  /**
   * Public inputs that are passed after the contract's arguments, since a contract has only fixed lengths and only
   * registers. A number is a `size_t`, and a byte string is a pointer and a `size_t`.
   */
  readonly trailing?: readonly (keyof Inputs & string)[];
  /** Inputs that must fit together, such as keys and signatures. They fill in what `given` leaves out. */
  seeded?(given: Partial<Inputs>, random: (bytes: number) => Uint8Array): Partial<Inputs>;
  /** Of an operation that repeats the region `attempt` until one is accepted. */
  readonly attempts?: {
    readonly mean: number;
    /** Each attempt names its `rejection`: 0 if it is accepted, and otherwise 1 more than an index into these. */
    readonly rejections: readonly string[];
  };
}

export interface Operation<Inputs extends object = Data> extends Conversion<Inputs> {
  /** `subject/operation`. */
  readonly id: string;
  readonly title: string;
  /** Every variant defines it, so that one can be linked in place of another. */
  readonly symbol: string;
  readonly picture: Picture;
  /** The modulus that the results are meant in, if all variants have the same one. */
  readonly modulus?: number | bigint;
  readonly inputs: readonly (keyof Inputs & string)[];
  /** Any other `out` of a kernel is working space. */
  readonly outputs: readonly string[];
  /** What a contract cannot say about an input, or must not decide because the input is converted first. */
  readonly shapes?: { readonly [Name in keyof Inputs]?: Partial<InputShape> };
  readonly scheme?: Scheme<Inputs>;
  /** What its page opens with, in place of seeded inputs. */
  readonly example?: Inputs;
  expected(inputs: Inputs, constants: Readonly<Record<string, number>>): Readonly<Record<string, Expectation>>;
  /** For each CPU, the first constant-time variant is the default, so it must be the fastest of them. */
  readonly variants: readonly Variant<Inputs>[];
}

/** Forgets the inputs' types, which the kernel's contract enforces when it is run. */
export function operation<Inputs extends object>(description: Operation<Inputs>): Operation {
  return description as unknown as Operation;
}

/** The shape of a constant that is reduced before a kernel sees it, and so may be any 32-bit number. */
export function residueModulo(modulus: number): InputShape {
  const half = BigInt(modulus) / 2n;
  return { length: undefined, bounds: { low: -(2n ** 31n), high: 2n ** 31n - 1n }, usual: { low: -half, high: half } };
}

export function byteString(length: number, mostBytes?: number): InputShape {
  return { length, bounds: { low: 0n, high: 255n }, isBytes: true, ...(mostBytes && { mostBytes }) };
}
