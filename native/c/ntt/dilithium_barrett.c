// FIPS 204's NTT and its inverse with approximate Barrett multiplication (hks24 Appendix C.3.1).

#include "../portable.h"

typedef int32_t coefficient;
typedef struct {
  uint32_t plain;
  uint16_t scaled_low, scaled_high;
} factor;

#include "tables/dilithium_barrett.h"

INLINE factor load(const factor* entry) {
  return (factor){FROM_FLASH(entry->plain), FROM_FLASH(entry->scaled_low), FROM_FLASH(entry->scaled_high)};
}

// Given shifts and casts instead, avr-gcc multiplies the halves as whole words. All our chips are little-endian.
typedef union {
  uint32_t whole;
  struct {
    uint16_t low, high;
  };
} halves;

// The quotient is estimated from three products of 16-bit halves, so nothing needs 64 bits. It falls short by less
// than 3, and rounding w' is worth a quarter either way: the result lies between -q/4 and 13q/4.
// avr-gcc's signed products branch, so a, which is below 64q in size, is first made positive.
INLINE int32_t multiply(int32_t a, factor w) {
  const halves positive = {a + 64 * Q};
  const uint32_t estimate = (uint32_t)positive.high * w.scaled_high + ((uint32_t)positive.low * w.scaled_high >> 16) +
                            ((uint32_t)positive.high * w.scaled_low >> 16);
  return positive.whole * w.plain - estimate * Q;
}

#define LAYERS 8
// Seven doublings of 13q/4 would overflow. With one reduction half way, nothing passes 16 * 13q/4.
#define REDUCED_SPANS 8
#include "transforms.h"

// Each layer adds at most 13q/4.
IN(dilithium_ntt, a, i32[N], 0, WITHIN(1 - Q, Q - 1) SECRET);
OUT(dilithium_ntt, a, i32[N], 0, WITHIN(-27 * Q, 27 * Q));
void dilithium_ntt(int32_t a[N]) { forward(a); }

// It takes the pointwise product's output as it is.
IN(dilithium_intt, a, i32[N], 0, WITHIN(-13 * Q / 4, 13 * Q / 4) SECRET);
OUT(dilithium_intt, a, i32[N], 0, WITHIN(-Q / 4, 13 * Q / 4));
void dilithium_intt(int32_t a[N]) { inverse(a); }

#include "dilithium_residues.h"

// b is no constant, so its b' is found first, with no division: if e is b * 2^32 mod q, then b' * q = b * 2^32 - e.
// This b' is rounded down, which leaves the product between 0 and 3q + 91q * q / 2^32 < 13q/4.
INLINE int32_t product(int32_t a, int32_t b) {
  const uint32_t plain = canonical(b);
  const halves scaled = {-canonical(multiply(plain, RADIX)) * Q_INVERSE};
  return multiply(a, (factor){plain, scaled.low, scaled.high});
}

#define TRANSFORMED (27 * Q)
#define MULTIPLIED (13 * Q / 4)
#include "dilithium_pointwise.h"
