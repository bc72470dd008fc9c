// ML-KEM's three parameter sets (FIPS 203, section 8). The build sets RANK, which is the standard's k.

#ifndef TWIDDLE_ML_KEM_PARAMETERS_H
#define TWIDDLE_ML_KEM_PARAMETERS_H

#include "../fields.h"

#if RANK == 2  // ML-KEM-512
#define ETA_1 3
#define U_BITS 10
#define V_BITS 4
#elif RANK == 3  // ML-KEM-768
#define ETA_1 2
#define U_BITS 10
#define V_BITS 4
#elif RANK == 4  // ML-KEM-1024
#define ETA_1 2
#define U_BITS 11
#define V_BITS 5
#else
#error "RANK must be 2, 3 or 4"
#endif

#define ETA_2 2
#define Q 3329
#define Q_BITS 12

#define SEED_BYTES 32
#define VECTOR_BYTES (RANK * PACKED_BYTES(Q_BITS))
#define U_BYTES (RANK * PACKED_BYTES(U_BITS))

// ek is t and the matrix's seed; dk is s, ek, the hash of ek, and z; c is u and v.
#define EK_BYTES (VECTOR_BYTES + SEED_BYTES)
#define DK_BYTES (VECTOR_BYTES + EK_BYTES + 2 * SEED_BYTES)
#define C_BYTES (U_BYTES + PACKED_BYTES(V_BITS))

#endif
