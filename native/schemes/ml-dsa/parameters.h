// The parameters of ML-DSA (FIPS 204, Table 1) for LEVEL, which is 44, 65 or 87, and the layout of its byte strings.

#ifndef TWIDDLE_ML_DSA_PARAMETERS_H
#define TWIDDLE_ML_DSA_PARAMETERS_H

#include "polynomial.h"

#if LEVEL == 44
#define K 4
#define L 4
#define ETA 2
#define TAU 39
#define OMEGA 80
#define GAMMA1_BITS 17
#define GAMMA2 ((Q - 1) / 88)
#define CHALLENGE_BYTES 32
#elif LEVEL == 65
#define K 6
#define L 5
#define ETA 4
#define TAU 49
#define OMEGA 55
#define GAMMA1_BITS 19
#define GAMMA2 ((Q - 1) / 32)
#define CHALLENGE_BYTES 48
#elif LEVEL == 87
#define K 8
#define L 7
#define ETA 2
#define TAU 60
#define OMEGA 75
#define GAMMA1_BITS 19
#define GAMMA2 ((Q - 1) / 32)
#define CHALLENGE_BYTES 64
#endif

#define BETA (TAU * ETA)
#define GAMMA1 (INT32_C(1) << GAMMA1_BITS)
// How many values the high part of a coefficient has: 44 or 16.
#define HIGH_PARTS ((Q - 1) / (2 * GAMMA2))

// The width of each kind of packed coefficient. y is packed as z is.
#define T0_BITS 13
#define T1_BITS 10
#define SECRET_BITS (2 + ETA / 2)
#define Z_BITS (GAMMA1_BITS + 1)
#define W1_BITS (HIGH_PARTS > 16 ? 6 : 4)

#define SEED_BYTES 32

// Where each part starts. A public key is rho and t1.
#define PK_T1(i) (SEED_BYTES + (i) * PACKED_BYTES(T1_BITS))
#define PK_BYTES PK_T1(K)

// A signing key is rho, the seed K, tr, s1, s2 and t0. s1 and s2 together are the l + k secrets.
#define SK_SEED SEED_BYTES
#define SK_TR (SK_SEED + SEED_BYTES)
#define SK_SECRET(i) (SK_TR + DIGEST_BYTES + (i) * PACKED_BYTES(SECRET_BITS))
#define SK_T0(i) (SK_SECRET(L + K) + (i) * PACKED_BYTES(T0_BITS))
#define SK_BYTES SK_T0(K)

// A signature is the challenge hash, z and the hints.
#define SIGNATURE_Z(j) (CHALLENGE_BYTES + (j) * PACKED_BYTES(Z_BITS))
#define SIGNATURE_HINTS SIGNATURE_Z(L)
#define SIGNATURE_BYTES (SIGNATURE_HINTS + OMEGA + K)

#endif
