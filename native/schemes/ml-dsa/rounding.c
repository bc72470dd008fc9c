// Rounding with no division and no branch on a secret.

#include "rounding.h"

#if LOW_BYTES == 3
INLINE int32_t load_low(const low* from) { return load_triple(from); }
INLINE void store_low(low* to, uint32_t value) { store_triple(to, value); }
#else
INLINE int32_t load_low(const low* from) { return *from; }
INLINE void store_low(low* to, uint32_t value) { *to = value; }
#endif

// 2 gamma2 is a multiple of 256.
#define STEP ((uint16_t)(2 * GAMMA2 / 256))

struct parts {
  uint_fast8_t high;
  int32_t raised_low;  // w0 + gamma2: from 1 to 2 gamma2, or also 0 if the high part is 0.
};

// Adding gamma2 before reducing brings the top of the range round to w1 = 0, which the standard makes a special case.
// With t = ceil(raised / 256) < 2^15, w1 is ceil(t / STEP) - 1, or 0 for t = 0. The reciprocal below is too small by
// less than 0.03, so the product falls short of t / STEP by a little, but by less than 1 / STEP. Its floor is w1.
INLINE struct parts split(int32_t w) {
  const uint32_t raised = canonical_after_inverse(w + GAMMA2);
  const uint_fast16_t t = opaque_16((raised + 255) >> 8);
  const uint_fast8_t high = opaque_8((uint32_t)t * (uint16_t)((1L << 24) / STEP) >> 24);
  return (struct parts){high, raised - ((uint32_t)opaque_16(high * STEP) << 8)};
}

REPLACEABLE void ml_dsa_decompose(low lows[restrict N], polynomial w) {
  for (const int32_t* end = w + N; w != end;) {
    const struct parts parts = split(*w);
    const uint_fast8_t is_zero = (uint_fast8_t)(parts.high - 1) >> (8 * sizeof is_zero - 1);
    store_low(lows++, 2 * parts.raised_low | is_zero);
    *w++ = parts.high;
  }
}

REPLACEABLE uint8_t ml_dsa_subtract_from_lows(low lows[restrict N], const polynomial cs2) {
  int32_t margins = 0;
  for (const int32_t* end = cs2 + N; cs2 != end;) {
    const int32_t difference = load_low(lows) - 2 * *cs2++;
    margins |= margin(difference, 2 * (BETA + 1), 2 * (2 * GAMMA2 - BETA) - 1);
    store_low(lows++, difference);
  }
  return top_bit(margins);
}

// The high part stays while w0 is above -gamma2 and at most gamma2, and also at -gamma2 if w1 is zero.
REPLACEABLE unsigned ml_dsa_make_hints(uint8_t bits[restrict N / 8], const low lows[N], const polynomial ct0) {
  unsigned count = 0;
  for (const int32_t* end = ct0 + N; ct0 != end;) {
    uint_fast8_t byte = 0;
    for (uint_fast8_t left = 8; left != 0; left--) {
      const uint_fast8_t hint = top_bit(margin(load_low(lows++) + 2 * *ct0++, 1, 4 * GAMMA2 + 1));
      byte = byte >> 1 | hint << 7;
      count += hint;
    }
    *bits++ = byte;
  }
  return count;
}

// The next high part on the side that the low part points to.
INLINE uint8_t hinted_high(int32_t w) {
  const struct parts parts = split(w);
  if (parts.raised_low > GAMMA2) return parts.high == HIGH_PARTS - 1 ? 0 : parts.high + 1;
  return parts.high == 0 ? HIGH_PARTS - 1 : parts.high - 1;
}

// A hinted coefficient is first replaced by the middle of the range that it is to round to.
REPLACEABLE void ml_dsa_use_hints(polynomial w, const uint8_t* positions, uint8_t count) {
  for (; count != 0; count--, positions++) w[*positions] = hinted_high(w[*positions]) * (2 * GAMMA2);
  for (const int32_t* end = w + N; w != end; w++) *w = split(*w).high;
}
