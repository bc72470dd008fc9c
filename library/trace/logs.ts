/** The length of a step log's record, and where each of its words is. wasm/abi/twiddle.h says what they mean. */
export const STEP = { words: 6, address: 0, cycles: 1, reads: 2, writes: 3, dataAddress: 4, sizes: 5 } as const;

/** A probe log's record begins with the probe's number, and the instructions and cycles since the run began. */
export const PROBE_HIT_WORDS = 3;
