// The transforms that multiply Dilithium's challenge by its small secrets (hks24 Appendix C.3.3), with Barrett
// multiplication. All products are unsigned, since avr-gcc's signed ones branch.
//
// Include it after naming the three functions NTT, BASEMUL and INTT, and the header of the constants TABLES.

#include "../portable.h"

typedef int16_t coefficient;
typedef struct {
  uint16_t plain, scaled;
} factor;

#include TABLES

INLINE factor load(const factor* entry) { return (factor){FROM_FLASH(entry->plain), FROM_FLASH(entry->scaled)}; }

// a is within 32000. The estimate falls short by less than 1, and rounding w' is worth less than a half either way:
// the result lies between -q/2 and 3q/2.
INLINE int16_t multiply(int16_t a, factor w) {
  const uint16_t positive = a + 32767u / Q * Q;
  const uint16_t estimate = (uint32_t)positive * w.scaled >> 16;
  return low_product(positive, w.plain) - low_product(estimate, Q);
}

#define LAYERS 7
// The inverse's first sums reach 26q. Once reduced, four more layers take them to 24q, where 32000 is 41q or more.
#define REDUCED_SPANS (2 | 32)
#include "transforms.h"

// An input within q/2, and 3q/2 from each layer.
#define TRANSFORMED (11 * Q)
// Two products of those made positive, and reduced: 2 * (22q)^2 / 2^16 + q < 13q.
#define MULTIPLIED (13 * Q)

IN(NTT, a, i16[N], 0, WITHIN(-Q / 2, Q / 2) SECRET);
OUT(NTT, a, i16[N], 0, WITHIN(-TRANSFORMED, TRANSFORMED));
void NTT(int16_t a[N]) { forward(a); }

// (a*b + c*d) / 2^16 mod q, by Montgomery's reduction.
INLINE int16_t two_products(int16_t a, int16_t b, int16_t c, int16_t d) {
  const uint16_t left[2] = {a + TRANSFORMED, c + TRANSFORMED}, right[2] = {b + TRANSFORMED, d + TRANSFORMED};
  const uint32_t sum = (uint32_t)left[0] * right[0] + (uint32_t)left[1] * right[1];
  return (sum + (uint32_t)low_product(-sum, Q_INVERSE) * Q) >> 16;
}

// (a0 + a1*x)(b0 + b1*x) / 2^16, where x^2 * a1 is `wrapped`.
INLINE void multiply_pair(int16_t c[2], const int16_t a[2], const int16_t b[2], int16_t wrapped) {
  const int16_t low = two_products(a[0], b[0], wrapped, b[1]);
  c[1] = two_products(a[0], b[1], a[1], b[0]);
  c[0] = low;
}

#include "pairs.h"

IN(BASEMUL, a, i16[N], 1, WITHIN(-TRANSFORMED, TRANSFORMED) SECRET);
IN(BASEMUL, b, i16[N], 2, WITHIN(-TRANSFORMED, TRANSFORMED) SECRET);
OUT(BASEMUL, c, i16[N], 0, WITHIN(0, MULTIPLIED));
void BASEMUL(int16_t c[N], const int16_t a[N], const int16_t b[N]) { multiply_pairs(c, a, b); }

// The result is centred, and carries a factor of 2^16, which cancels the base product's.
IN(INTT, a, i16[N], 0, WITHIN(-MULTIPLIED, MULTIPLIED) SECRET);
OUT(INTT, a, i16[N], 0, WITHIN(-Q / 2, Q / 2));
void INTT(int16_t a[N]) {
  inverse(a);
  for (int16_t* each = a; each != a + N; each++) *each -= Q & ((Q / 2 - *each) >> 15);
}
