// Kyber's transforms with standard Barrett multiplication.

#include "../portable.h"

typedef int16_t coefficient;
typedef struct {
  int16_t plain;
  int16_t scaled;
} factor;

#include "tables/kyber_barrett.h"

INLINE factor load(const factor* entry) { return (factor){FROM_FLASH(entry->plain), FROM_FLASH(entry->scaled)}; }

// Rounding the quotient is worth q/2, and rounding w' at most q/4. The half-approximate variant that hks24 names
// reaches 11q/4, and seven layers of that can overflow 16 bits.
INLINE int16_t multiply(int16_t a, factor w) {
  const int16_t estimate = ((int32_t)a * w.scaled + 0x8000) >> 16;
  return low_product(a, w.plain) - low_product(estimate, Q);
}

#include "kyber.h"
