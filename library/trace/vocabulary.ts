// The names that pictures know. A kernel may use others; they are shown as written, in a neutral colour.

/** The part that a quantity plays. It fixes the quantity's colour in every picture. */
export type Role = 'operand' | 'constant' | 'modulus' | 'product' | 'quotient' | 'result' | 'other';

export interface Quantity {
  readonly label: string;
  /** For where the label does not fit. */
  readonly short?: string;
  readonly role: Role;
}

const QUANTITIES: Readonly<Record<string, Quantity>> = {
  a: { label: 'a', role: 'operand' },
  a_low: { label: 'a low', role: 'operand' },
  a_high: { label: 'a high', role: 'operand' },

  b: { label: 'b', role: 'constant' },
  b_scaled: { label: 'b′', role: 'constant' },
  b_scaled_low: { label: 'b′ low', role: 'constant' },
  b_scaled_high: { label: 'b′ high', role: 'constant' },
  b_tail: { label: 'b″', role: 'constant' },
  b_montgomery: { label: 'bR', role: 'constant' },
  b_montgomery_low: { label: 'bR low', role: 'constant' },
  b_montgomery_high: { label: 'bR high', role: 'constant' },
  b_over_q: { label: 'bR/q mod R', short: 'bR/q', role: 'constant' },
  b_plantard: { label: 'b′', role: 'constant' },
  b_multiple0: { label: 'b₀ ≡ b', short: 'b₀', role: 'constant' },
  b_multiple1: { label: 'b₁ ≡ 2⁸·b', short: 'b₁', role: 'constant' },
  b_multiple2: { label: 'b₂ ≡ 2¹⁶·b', short: 'b₂', role: 'constant' },

  q: { label: 'q', role: 'modulus' },
  q_low: { label: 'q low', role: 'modulus' },
  q_high: { label: 'q high', role: 'modulus' },
  neg_q: { label: '−q mod R', role: 'modulus' },
  q_inverse: { label: '1/q mod R', role: 'modulus' },
  neg_q_inverse: { label: '−1/q mod R', role: 'modulus' },
  fold_factor: { label: 'fold’s factor', short: '−32', role: 'modulus' },
  rounding: { label: 'rounding constant', short: 'rounding', role: 'modulus' },

  product: { label: 'a·b', role: 'product' },
  product_low: { label: 'a·b low', role: 'product' },
  product_high: { label: 'a·b high', role: 'product' },
  partial: { label: 'partial product', short: 'part', role: 'product' },
  partial_rounded: { label: 'part + ½', short: 'part', role: 'quotient' },
  high_by_high: { label: 'a high·b′ high', short: 'part', role: 'quotient' },
  low_by_high: { label: 'a low·b′ high', short: 'part', role: 'quotient' },
  high_by_low: { label: 'a high·b′ low', short: 'part', role: 'quotient' },
  byte_sum: { label: 'sum of rows', short: 'sum', role: 'product' },
  lifted: { label: 'sum + 256q', short: 'lifted', role: 'product' },
  folded_low: { label: 'folded sum', short: 'folded', role: 'product' },
  folded: { label: 'a·b, partly reduced', short: 'folded', role: 'product' },
  sum: { label: 'a·b + k·q', short: 'sum', role: 'product' },
  sum_low: { label: 'a·b + k·q low', short: 'sum low', role: 'product' },
  sum_high: { label: 'a·b + k·q high', short: 'sum high', role: 'product' },

  estimate: { label: 'quotient estimate', short: 'estimate', role: 'quotient' },
  estimate_part: { label: 'part of estimate', short: 'part', role: 'quotient' },
  high_bits: { label: 'bits above 2²³', short: 'high', role: 'quotient' },
  fraction: { label: 'fraction', role: 'quotient' },
  fraction_part: { label: 'most of the fraction', short: 'part', role: 'quotient' },
  correction: { label: 'correction', role: 'quotient' },
  fraction_high: { label: 'top of fraction', short: 'fraction', role: 'quotient' },
  fraction_rounded: { label: 'top of fraction, rounded up', short: 'rounded', role: 'quotient' },
  quotient: { label: 'k', role: 'quotient' },
  quotient_low: { label: 'k low', role: 'quotient' },
  quotient_high: { label: 'k high', role: 'quotient' },
  multiple: { label: 'multiple of q', short: 'multiple', role: 'quotient' },
  multiple_high: { label: 'multiple of q, high', short: 'multiple', role: 'quotient' },

  result: { label: 'result', role: 'result' },

  top: { label: 'top', role: 'operand' },
  bottom: { label: 'bottom', role: 'operand' },
  difference: { label: 'top − bottom', role: 'operand' },
  coefficient: { label: 'coefficient', role: 'operand' },
  with_offset: { label: 'value + offset', short: '+ offset', role: 'operand' },
  pair: { label: 'two coefficients', short: 'pair', role: 'operand' },
  twiddle: { label: 'twiddle', role: 'constant' },
  twiddle_montgomery: { label: 'twiddle·R', role: 'constant' },
  top_out: { label: 'new top', short: 'top', role: 'result' },
  bottom_out: { label: 'new bottom', short: 'bottom', role: 'result' },

  block_0: { label: 'block 0', role: 'operand' },
  block_1: { label: 'block 1', role: 'operand' },
  block_2: { label: 'block 2', role: 'operand' },
  block_3: { label: 'block 3', role: 'operand' },
  at_0: { label: 'at 0', role: 'product' },
  at_1: { label: 'at 1', role: 'product' },
  at_minus_1: { label: 'at −1', role: 'product' },
  at_2: { label: 'at 2', role: 'product' },
  at_minus_2: { label: 'at −2', role: 'product' },
  at_half: { label: 'at ½', role: 'product' },
  at_infinity: { label: 'at ∞', role: 'product' },
  diagonal: { label: 'diagonal', role: 'constant' },
  matrix_factor: { label: 'matrix factor', role: 'constant' },
  vector_factor: { label: 'vector factor', role: 'operand' },
  small_product: { label: 'one of three products', short: 'product', role: 'product' },
  scaled_result: { label: 'scaled result', short: 'scaled', role: 'product' },

  lane: { label: 'half-lane', short: 'lane', role: 'operand' },
  parity: { label: 'parity C', short: 'C', role: 'quotient' },
  effect: { label: 'θ effect D', short: 'D', role: 'quotient' },
  after_theta: { label: 'after θ', short: 'θ', role: 'quotient' },
  after_rho: { label: 'after ρ', short: 'ρ', role: 'product' },
  after_pi: { label: 'after π', short: 'π', role: 'product' },
  after_chi: { label: 'after χ', short: 'χ', role: 'result' },
  round_constant: { label: 'round constant', short: 'RC', role: 'constant' },
  carried_bits: { label: 'bits for the next slice', short: 'carries', role: 'other' },
  after_iota: { label: 'after ι', short: 'ι', role: 'result' },

  coefficients: { label: 'coefficient pointer', role: 'other' },
  twiddles: { label: 'twiddle pointer', role: 'other' },
  counter: { label: 'loop counter', role: 'other' },
  outer_counter: { label: 'outer loop counter', role: 'other' },
  bottom_pointer: { label: 'bottom pointer', role: 'other' },
  zero: { label: 'zero', role: 'other' },
  limit: { label: 'loop end', role: 'other' },
};

/** `q_byte1` is byte 1 of `q`, for a constant that the code loads one byte at a time. */
export function byteNamed(name: string): { readonly whole: string; readonly index: number } | undefined {
  const match = /^(.+)_byte(\d)$/.exec(name);
  return match ? { whole: match[1]!, index: Number(match[2]) } : undefined;
}

export function describeQuantity(name: string): Quantity {
  // A register's `.req` name, which means only what its author meant.
  if (name.startsWith('.')) return { label: name.slice(1), role: 'other' };
  const byte = byteNamed(name);
  if (byte) {
    const { label, role } = describeQuantity(byte.whole);
    return { label: `${label}, byte ${byte.index}`, short: `byte ${byte.index}`, role };
  }
  return Object.hasOwn(QUANTITIES, name) ? QUANTITIES[name]! : { label: name, role: 'other' };
}

/** The kinds of region that hold one multiplication. */
export const MULTIPLICATIONS: readonly string[] = ['modmul', 'multiply'];

/** The kinds of region that each hold a call of another kernel. */
export const STAGES: readonly string[] = ['forward', 'forward_reused', 'basemul', 'inverse', 'crt'];

const REGIONS: Readonly<Record<string, Quantity>> = {
  modmul: { label: 'multiplication', role: 'product' },
  multiply: { label: 'multiplication', role: 'product' },
  split: { label: 'split into halves', role: 'operand' },
  butterfly: { label: 'butterfly', role: 'operand' },
  pass: { label: 'pass', role: 'operand' },
  twist: { label: 'twist', role: 'constant' },
  scale: { label: 'final factor', role: 'constant' },
  reduce: { label: 'reduction', role: 'quotient' },

  forward: { label: 'transform', role: 'operand' },
  forward_reused: { label: 'reused transform', short: 'reused', role: 'constant' },
  basemul: { label: 'small products', short: 'products', role: 'product' },
  inverse: { label: 'inverse transform', short: 'inverse', role: 'result' },
  hom_m: { label: 'Hom-M: to matrices', short: 'Hom-M', role: 'constant' },
  hom_v: { label: 'Hom-V: to vectors', short: 'Hom-V', role: 'operand' },
  bihom: { label: 'BiHom: small products', short: 'BiHom', role: 'product' },
  hom_i: { label: 'Hom-I: the way back', short: 'Hom-I', role: 'result' },
  polynomial_butterfly: { label: 'butterfly on one coefficient', role: 'operand' },
  toeplitz_expansion: { label: 'Toeplitz expansion', short: 'Toeplitz', role: 'constant' },
  toeplitz_diagonal: { label: 'diagonal', role: 'constant' },
  toeplitz_product: { label: 'Toeplitz product', role: 'product' },
  toom_evaluation: { label: 'Toom-4 evaluation', short: 'Toom-4', role: 'quotient' },
  toom_combination: { label: 'Toom-4 combination', short: 'Toom-4', role: 'quotient' },
  toom_column: { label: 'Toom-4 column', role: 'quotient' },
  unfold: { label: 'unfolding', role: 'result' },
  crt: { label: 'CRT', role: 'quotient' },
  precompute: { label: 'precomputation', role: 'constant' },
  convert: { label: 'change of width', role: 'other' },

  attempt: { label: 'signing attempt', short: 'attempt', role: 'other' },
  sample: { label: 'sampling', role: 'constant' },

  round: { label: 'round', role: 'operand' },
  parity: { label: 'column parity', role: 'quotient' },
  effect: { label: 'θ effect', role: 'quotient' },
  sweep: { label: 'sweep', role: 'operand' },
  slice: { label: 'slice', role: 'constant' },
  diffusion: { label: 'θ and stores', short: 'θ', role: 'quotient' },
  row: { label: 'half-row', role: 'result' },
  load: { label: 'load', role: 'operand' },
  theta: { label: 'θ', role: 'quotient' },
  rho: { label: 'ρ', role: 'product' },
  pi: { label: 'π', role: 'product' },
  chi: { label: 'χ', role: 'result' },
  iota: { label: 'ι', role: 'constant' },
};

export function describeRegion(kind: string): Quantity {
  return Object.hasOwn(REGIONS, kind) ? REGIONS[kind]! : { label: kind.replaceAll('_', ' '), role: 'other' };
}
