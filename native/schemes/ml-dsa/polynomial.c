// The loops over a polynomial that are the same at every level. None branches on a coefficient.

#include "polynomial.h"

REPLACEABLE void ml_dsa_add(polynomial a, const polynomial b) {
  for (const int32_t* end = a + N; a != end;) *a++ += *b++;
}

REPLACEABLE uint8_t ml_dsa_reaches(const polynomial a, int32_t bound) {
  int32_t margins = 0;
  for (const int32_t* end = a + N; a != end;) margins |= margin(*a++, 1 - bound, bound - 1);
  return top_bit(margins);
}

REPLACEABLE void ml_dsa_narrow(int16_t narrow[N], const polynomial a) {
  for (const int32_t* end = a + N; a != end;) *narrow++ = *a++;
}

// Each word ends below the next halfword to be read.
REPLACEABLE void ml_dsa_widen(polynomial a) {
  typedef int16_t __attribute__((may_alias)) halfword;
  const halfword* narrow = (const halfword*)upper_half(a);
  for (const int32_t* end = a + N; a != end;) *a++ = *narrow++;
}

// Each sum is kept between q/4 and 7q/4, which is below 2^24.
REPLACEABLE void ml_dsa_add_to_sums(triple sums[N], const polynomial a) {
  for (const int32_t* end = a + N; a != end; sums++) store_triple(sums, centred(load_triple(sums) + *a++) + Q);
}

REPLACEABLE void ml_dsa_take_sums(polynomial a, const triple sums[N]) {
  for (const int32_t* end = a + N; a != end;) *a++ = load_triple(sums++) - Q;
}
