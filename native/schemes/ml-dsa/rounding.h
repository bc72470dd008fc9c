// The high and low parts of w, and the hints that let a verifier recover the high ones (FIPS 204, section 7.4).
//
// A coefficient is w1 * 2 gamma2 + w0. Once w1 is hashed, a signer needs only w0, and whether w1 is zero, because there
// w0 may also be -gamma2. It keeps both in one number, a `low`: 2 * (w0 + gamma2), plus 1 if w1 is zero.

#ifndef TWIDDLE_ML_DSA_ROUNDING_H
#define TWIDDLE_ML_DSA_ROUNDING_H

#include "parameters.h"

#if LOW_BYTES == 3
typedef triple low;
#else
typedef int32_t low;
#endif

// w, as an inverse transform returned it, becomes w1.
void ml_dsa_decompose(low lows[N], polynomial w);

// w0 <- w0 - cs2. Returns whether any is now gamma2 - beta or more in size, in which case `lows` is of no more use.
uint8_t ml_dsa_subtract_from_lows(low lows[N], const polynomial cs2);

// Sets a bit wherever adding ct0 changes the high part, and returns how many that is. ct0 is within 2^29.
unsigned ml_dsa_make_hints(uint8_t bits[N / 8], const low lows[N], const polynomial ct0);

// w becomes its high part, moved by one at each of `count` rising positions. All of this must be public.
void ml_dsa_use_hints(polynomial w, const uint8_t* positions, uint8_t count);

#endif
