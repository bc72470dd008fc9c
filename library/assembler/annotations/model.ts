// Annotations as they are stored in a program: macro arguments, register names and constants are already resolved.

/** `i32`, `u16`, or with a length, `i32[256]`. */
export interface ValueType {
  readonly signed: boolean;
  readonly bits: 8 | 16 | 24 | 32 | 64;
  readonly length?: number;
}

/** Register numbers, most significant first: `r4` is [4] and `r19:r18:r17` is [19, 18, 17]. */
export type RegisterGroup = readonly number[];

export type Place =
  | { readonly kind: 'registers'; readonly registers: RegisterGroup }
  | { readonly kind: 'lane'; readonly register: number; readonly half: 'lo' | 'hi' }
  | { readonly kind: 'memory'; readonly pointer: RegisterGroup; readonly offset: number };

export type Formula =
  | Place
  | { readonly kind: 'constant'; readonly value: bigint }
  /** An `in` of the enclosing function as it was at entry: the pointer of an array, or the value of a number. */
  | { readonly kind: 'argument'; readonly name: string }
  | { readonly kind: 'unary'; readonly operator: string; readonly operand: Formula }
  | { readonly kind: 'binary'; readonly operator: string; readonly left: Formula; readonly right: Formula };

/** Both ends are included. */
export interface Bounds {
  readonly low: bigint;
  readonly high: bigint;
}

/** `in` or `out`: one line of a function's contract. */
export interface Parameter {
  readonly form: 'in' | 'out';
  readonly name: string;
  readonly type: ValueType;
  readonly place: Place;
  readonly bounds?: Bounds;
  readonly secret: boolean;
}

export type Statement =
  | Parameter
  | {
      readonly form: 'let';
      readonly name: string;
      readonly type: ValueType;
      readonly value: Formula;
      readonly bounds?: Bounds;
    }
  | { readonly form: 'begin'; readonly kind: string; readonly keys: Readonly<Record<string, Formula>> }
  | { readonly form: 'end'; readonly kind: string }
  /** In memory, `bytes` says how much. Without it, that is as much as a register holds. */
  | { readonly form: 'public'; readonly place: Place; readonly bytes?: Formula; readonly reason: string };

/** A statement takes effect when the program passes its point in the text. */
export interface Annotation {
  readonly statement: Statement;
  /** Of the next instruction in the text. For a contract, that is the function's first. */
  readonly address: number;
  /** A label stands between this and the next instruction, so a jump to that label does not pass it. */
  readonly aboveLabel: boolean;
  readonly file: string;
  readonly line: number;
}
