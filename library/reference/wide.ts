// A modulus for 64-bit arithmetic.

/** A prime with roots of unity of order 2^21. Barrett's result may be nearly 4q, so q must be below 2^62. */
export const Q: bigint = 2n ** 61n - 2n ** 21n + 1n;
