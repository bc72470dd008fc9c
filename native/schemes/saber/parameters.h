// Saber's three sizes, as in round 3 of NIST's process. The build sets RANK, which is the specification's l.

#ifndef TWIDDLE_SABER_PARAMETERS_H
#define TWIDDLE_SABER_PARAMETERS_H

#include "../fields.h"

#if RANK == 2  // LightSaber
#define MU 10
#define T_BITS 3
#elif RANK == 3  // Saber
#define MU 8
#define T_BITS 4
#elif RANK == 4  // FireSaber
#define MU 6
#define T_BITS 6
#else
#error "RANK must be 2, 3 or 4"
#endif

// The moduli q, p and T are powers of two, so a coefficient is reduced by leaving its high bits unread.
#define Q_BITS 13
#define P_BITS 10

// Added before a shift, these make it round.
#define H1 (1 << (Q_BITS - P_BITS - 1))
#define H2 ((1 << (P_BITS - 2)) - (1 << (P_BITS - T_BITS - 1)) + H1)

#define SEED_BYTES 32
#define SECRET_BYTES (RANK * PACKED_BYTES(Q_BITS))
#define VECTOR_BYTES (RANK * PACKED_BYTES(P_BITS))

// pk is b and the matrix's seed; sk is s, pk, the hash of pk, and z; ct is b' and the masked message.
#define PK_BYTES (VECTOR_BYTES + SEED_BYTES)
#define SK_BYTES (SECRET_BYTES + PK_BYTES + 2 * SEED_BYTES)
#define CT_BYTES (VECTOR_BYTES + PACKED_BYTES(T_BITS))

typedef struct {
  WORD_ALIGNED uint16_t coefficients[N];
} polynomial;

#endif
