// The centred binomial distribution, from which Saber and ML-KEM draw their secrets. A coefficient takes 2 eta random
// bits, and is the number of ones in their first half less the number in their second. eta is from 2 to 5.

#ifndef TWIDDLE_BINOMIAL_H
#define TWIDDLE_BINOMIAL_H

#include "fields.h"

#define BINOMIAL_BYTES(eta) PACKED_BYTES(2 * (eta))

// How many coefficients are drawn at once: the largest power of two whose bits fit an unsigned.
#define BATCH(eta) (UNSIGNED_BITS / ((eta) <= 2 ? 4 : (eta) <= 4 ? 8 : 16))

INLINE unsigned get_half(unsigned halves, unsigned eta, unsigned index) { return low_bits(halves >> eta * index, eta); }

// Counts the ones in all the halves together. No count is large enough to carry into the next.
INLINE void draw_batch(int16_t* coefficients, unsigned bits, unsigned eta) {
  const unsigned lowest_of_each_half = low_bits(~0u, 2 * eta * BATCH(eta)) / low_bits(~0u, eta);
  unsigned counts = 0;
  UNROLLED(j, eta, counts += bits >> j & lowest_of_each_half);
  UNROLLED(j, BATCH(eta), coefficients[j] = get_half(counts, eta, 2 * j) - get_half(counts, eta, 2 * j + 1));
}

#define DRAW_BINOMIAL(polynomial, bytes, eta) \
  UNPACK(bytes, 2 * (eta) * BATCH(eta), N / BATCH(eta), draw_batch((polynomial) + BATCH(eta) * i, field, eta))

#endif
