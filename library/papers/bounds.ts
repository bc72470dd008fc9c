// hks24's range analysis of an NTT with Barrett multiplication.

/** The bounds θ of its Table 3, in multiples of q: no product of a whole word is larger. */
export const BARRETT_BOUNDS = { standard: 0.75, floor: 1.75, 'half-approximate': 2.75, approximate: 3.75 };

/** How many q an input below q may have grown to. Each layer adds at most one product. */
export const growthAfter = (layers: number, theta: number): number => layers * theta + 1;

/** The largest q at which that fits a signed word. θ is a number of quarters, so this is exact. */
export const largestModulus = (layers: number, theta: number, wordBits: number): bigint =>
  (4n << BigInt(wordBits - 1)) / BigInt(4 * growthAfter(layers, theta));
