// Keccak-f[1600], step by step as in FIPS 202 §3.2, and the bit-interleaved form that 32-bit kernels work in.

/** 25 lanes of 64 bits. Lane (x, y) is at x + 5y. */
export type State = readonly bigint[];

export const ROUNDS = 24;
export const STATE_BYTES = 200;

const FIVE = [0, 1, 2, 3, 4];
const LANES = [...Array(25).keys()];

const laneAt = (state: State, x: number, y: number): bigint => state[(x % 5) + 5 * (y % 5)]!;
const stateFrom = (lane: (x: number, y: number) => bigint): State =>
  LANES.map((index) => lane(index % 5, Math.floor(index / 5)));

function rotateLeft(lane: bigint, places: number): bigint {
  return BigInt.asUintN(64, (lane << BigInt(places)) | (lane >> BigInt(64 - places)));
}

/** Algorithm 2: triangular numbers, along the path that π takes from lane (1, 0). */
function rotationOffsets(): number[] {
  const offsets = Array<number>(25).fill(0);
  for (let [x, y, step] = [1, 0, 1]; step < 25; [x, y, step] = [y, (2 * x + 3 * y) % 5, step + 1]) {
    offsets[x + 5 * y] = ((step * (step + 1)) / 2) % 64;
  }
  return offsets;
}

/** Algorithms 5 and 6: a shift register modulo x^8 + x^6 + x^5 + x^4 + 1 gives each round its bits 2^j - 1. */
function roundConstants(): bigint[] {
  let register = 1;
  return Array.from({ length: ROUNDS }, () => {
    let constant = 0n;
    for (let j = 0; j < 7; j++) {
      constant |= BigInt(register & 1) << BigInt(2 ** j - 1);
      register = (register << 1) ^ (register & 0x80 ? 0x171 : 0);
    }
    return constant;
  });
}

export const OFFSETS: readonly number[] = rotationOffsets();
export const ROUND_CONSTANTS: readonly bigint[] = roundConstants();

export function theta(state: State): State {
  const parity = (x: number): bigint => FIVE.reduce((sum, y) => sum ^ laneAt(state, x, y), 0n);
  const effects = FIVE.map((x) => parity(x + 4) ^ rotateLeft(parity(x + 1), 1));
  return stateFrom((x, y) => laneAt(state, x, y) ^ effects[x]!);
}

export const rho = (state: State): State => state.map((lane, index) => rotateLeft(lane, OFFSETS[index]!));

export const pi = (state: State): State => stateFrom((x, y) => laneAt(state, x + 3 * y, x));

export const chi = (state: State): State =>
  stateFrom((x, y) => laneAt(state, x, y) ^ (~laneAt(state, x + 1, y) & laneAt(state, x + 2, y)));

export const iota = (state: State, round: number): State => state.with(0, state[0]! ^ ROUND_CONSTANTS[round]!);

export function permute(state: State): State {
  for (let round = 0; round < ROUNDS; round++) state = iota(chi(pi(rho(theta(state)))), round);
  return state;
}

export function fromBytes(bytes: Uint8Array): State {
  const view = new DataView(bytes.buffer, bytes.byteOffset, STATE_BYTES);
  return stateFrom((x, y) => view.getBigUint64(8 * (x + 5 * y), true));
}

export function toBytes(state: State): Uint8Array {
  const view = new DataView(new ArrayBuffer(STATE_BYTES));
  for (const [index, lane] of state.entries()) view.setBigUint64(8 * index, lane, true);
  return new Uint8Array(view.buffer);
}

/** Copies 16 bits of a word, which lie `from` places apart, to lie `to` places apart. */
function respaced(word: number, from: number, to: number): number {
  let result = 0;
  for (let bit = 0; bit < 16; bit++) result |= ((word >>> (from * bit)) & 1) << (to * bit);
  return result;
}

/** Two words for each lane: its even bits, then its odd bits. */
export function interleave(lanes: readonly bigint[]): number[] {
  return lanes.flatMap((lane) => {
    const [low, high] = [Number(BigInt.asUintN(32, lane)), Number(lane >> 32n)];
    return [0, 1].map((half) => (respaced(low >>> half, 2, 1) | (respaced(high >>> half, 2, 1) << 16)) >>> 0);
  });
}

export function deinterleave(words: readonly number[]): bigint[] {
  return Array.from({ length: words.length / 2 }, (_, index) => {
    const [even, odd] = [words[2 * index]!, words[2 * index + 1]!];
    const wordFrom = (bit: number): bigint =>
      BigInt((respaced(even >>> bit, 1, 2) | (respaced(odd >>> bit, 1, 2) << 1)) >>> 0);
    return wordFrom(0) | (wordFrom(16) << 32n);
  });
}
