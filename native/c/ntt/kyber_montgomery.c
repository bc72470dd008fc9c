// Kyber's transforms with Montgomery multiplication: the baseline of hks24 Table 24.

#include "../portable.h"

typedef int16_t coefficient;
typedef int16_t factor;

#include "tables/kyber_montgomery.h"

INLINE factor load(const factor* entry) { return FROM_FLASH(*entry); }

INLINE int16_t montgomery_reduce(int32_t value);

// |a*w| / 2^16 is at most q/4.
INLINE int16_t multiply(int16_t a, factor w) { return montgomery_reduce((int32_t)a * w); }

#include "kyber.h"
