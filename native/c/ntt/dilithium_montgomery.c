// FIPS 204's NTT and 2^32 times its inverse with Montgomery multiplication: the baseline of hks24 Table 25.

#include "../portable.h"

typedef int32_t coefficient;
typedef int32_t factor;

#include "tables/dilithium_montgomery.h"

INLINE factor load(const factor* entry) { return FROM_FLASH(*entry); }

// The low words of the two long products are equal, so their difference divides by 2^32 exactly.
// The result is at most |a*w| / 2^32 + q/2 <= 3q/4 in size.
INLINE int32_t multiply(int32_t a, factor w) {
  const int64_t product = (int64_t)a * w;
  const int32_t quotient = (uint32_t)product * Q_INVERSE;
  return (product - (int64_t)quotient * Q) >> 32;
}

#define LAYERS 8
// 256 coefficients below q add up to less than 2^31.
#define REDUCED_SPANS 0
#include "transforms.h"

// Each layer adds at most 3q/4.
IN(dilithium_ntt, a, i32[N], 0, WITHIN(1 - Q, Q - 1) SECRET);
OUT(dilithium_ntt, a, i32[N], 0, WITHIN(-7 * Q, 7 * Q));
void dilithium_ntt(int32_t a[N]) { forward(a); }

IN(dilithium_intt, a, i32[N], 0, WITHIN(1 - Q, Q - 1) SECRET);
OUT(dilithium_intt, a, i32[N], 0, WITHIN(-3 * Q / 4, 3 * Q / 4));
void dilithium_intt(int32_t a[N]) { inverse(a); }

// It carries a factor of 2^-32, and is within 49q * q / 2^32 + q/2 < 3q/4.
INLINE int32_t product(int32_t a, int32_t b) { return multiply(a, b); }

#define TRANSFORMED (7 * Q)
#define MULTIPLIED (3 * Q / 4)
#include "dilithium_pointwise.h"
