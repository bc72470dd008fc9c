// FIPS 203's NTT, base product and inverse (hks24 Appendix C.2), given a `multiply` that stays within 3q/4.

#define LAYERS 7
// The inverse's first sums reach 9q. Once reduced, three more layers take them to 6q, where 16 bits hold 9.8q.
#define REDUCED_SPANS (2 | 16)
#include "transforms.h"

// An input below q, and 3q/4 from each layer.
#define TRANSFORMED (25 * Q / 4)
// Two products of those, reduced: 2 * (25q/4)^2 / 2^16 + q/2 < 9q/2.
#define MULTIPLIED (9 * Q / 2)

IN(kyber_ntt, a, i16[N], 0, WITHIN(1 - Q, Q - 1) SECRET);
OUT(kyber_ntt, a, i16[N], 0, WITHIN(-TRANSFORMED, TRANSFORMED));
void kyber_ntt(int16_t a[N]) { forward(a); }

// value / 2^16 mod q, at most |value| / 2^16 + q/2 in size.
INLINE int16_t montgomery_reduce(int32_t value) {
  const int16_t quotient = low_product(value, Q_INVERSE);
  return (value - (int32_t)quotient * Q) >> 16;
}

// (a0 + a1*x)(b0 + b1*x) / 2^16, where x^2 * a1 is `wrapped`. Neither factor is a constant with a Barrett companion,
// so both methods reduce these sums as Montgomery does.
INLINE void multiply_pair(int16_t c[2], const int16_t a[2], const int16_t b[2], int16_t wrapped) {
  const int16_t low = montgomery_reduce((int32_t)a[0] * b[0] + (int32_t)wrapped * b[1]);
  c[1] = montgomery_reduce((int32_t)a[0] * b[1] + (int32_t)a[1] * b[0]);
  c[0] = low;
}

#include "pairs.h"

IN(kyber_basemul, a, i16[N], 1, WITHIN(-TRANSFORMED, TRANSFORMED) SECRET);
IN(kyber_basemul, b, i16[N], 2, WITHIN(-TRANSFORMED, TRANSFORMED) SECRET);
OUT(kyber_basemul, c, i16[N], 0, WITHIN(-MULTIPLIED, MULTIPLIED));
void kyber_basemul(int16_t c[N], const int16_t a[N], const int16_t b[N]) { multiply_pairs(c, a, b); }

// The result carries a factor of 2^16, which cancels the base product's.
IN(kyber_intt, a, i16[N], 0, WITHIN(-MULTIPLIED, MULTIPLIED) SECRET);
OUT(kyber_intt, a, i16[N], 0, WITHIN(-3 * Q / 4, 3 * Q / 4));
void kyber_intt(int16_t a[N]) { inverse(a); }
