// Polynomials as bytes (FIPS 204, sections 7.1 and 7.2). Only the hints are handled with branches.

#ifndef TWIDDLE_ML_DSA_PACKING_H
#define TWIDDLE_ML_DSA_PACKING_H

#include "parameters.h"

// A polynomial of s1 or s2.
void ml_dsa_pack_secret(uint8_t* bytes, const polynomial s);
void ml_dsa_unpack_secret(polynomial s, const uint8_t* bytes);

// Splits t, which may be within 255q, into t1 * 2^13 + t0 (Power2Round), and packs both. t is overwritten.
void ml_dsa_pack_t(uint8_t* t1_bytes, uint8_t* t0_bytes, polynomial t);
// A tuned variant's: the same in one pass, for t = w + s2. w is as an inverse transform returned it, and s2 is packed.
void ml_dsa_add_and_pack_t(uint8_t* t1_bytes, uint8_t* t0_bytes, const polynomial w, const uint8_t* s2_bytes);
void ml_dsa_unpack_t0(polynomial t0, const uint8_t* bytes);
// -t1 * 2^13, as verification uses it. It is smaller than q in size.
void ml_dsa_unpack_minus_t1(polynomial minus_t1, const uint8_t* bytes);

void ml_dsa_pack_z(uint8_t* bytes, const polynomial z);
// `count` is a multiple of 16.
void ml_dsa_unpack_z(int32_t* z, const uint8_t* bytes, unsigned count);

void ml_dsa_pack_w1(uint8_t* bytes, const polynomial w1);

// A signature lists the positions of its hints row by row, and then the running total after each row.
// `bits` has one for each coefficient, and at most omega of them are set.
void ml_dsa_pack_hints(uint8_t bytes[OMEGA + K], const uint8_t bits[K * N / 8]);
// Whether this is what ml_dsa_pack_hints writes for some bits. Any other form would let a signature be altered.
bool ml_dsa_hints_are_canonical(const uint8_t bytes[OMEGA + K]);

#endif
