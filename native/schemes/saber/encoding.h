// Between Saber's polynomials and bytes: those of keys and ciphertexts, and those that SHAKE128 gives.

#ifndef TWIDDLE_SABER_ENCODING_H
#define TWIDDLE_SABER_ENCODING_H

#include "../../c/annotations.h"
#include "../binomial.h"
#include "../sponge.h"
#include "parameters.h"

NOT_INLINE void pack_mod_q(uint8_t* restrict bytes, const uint16_t* restrict a) { PACK(bytes, Q_BITS, a[i]); }

NOT_INLINE void unpack_mod_q(uint16_t* restrict a, const uint8_t* restrict bytes) {
  UNPACK(bytes, Q_BITS, N, a[i] = field);
}

// Rounding from q to p is Saber's only noise.
NOT_INLINE void pack_rounded(uint8_t* restrict bytes, const uint16_t* restrict a) {
  PACK(bytes, P_BITS, (a[i] + H1) >> (Q_BITS - P_BITS));
}

NOT_INLINE void unpack_mod_p(uint16_t* restrict a, const uint8_t* restrict bytes) {
  UNPACK(bytes, P_BITS, N, a[i] = field);
}

// Each bit of the message moves a coefficient of v by p/2. Only the top bits of that are sent.
NOT_INLINE void mask_message(uint8_t* restrict bytes, uint16_t* restrict v, const uint8_t* restrict message) {
  UNPACK(message, 1, N, v[i] -= field << (P_BITS - 1));
  PACK(bytes, T_BITS, (v[i] + H1) >> (P_BITS - T_BITS));
}

NOT_INLINE void unmask_message(uint8_t* restrict message, uint16_t* restrict v, const uint8_t* restrict bytes) {
  UNPACK(bytes, T_BITS, N, v[i] += H2 - (field << (P_BITS - T_BITS)));
  PACK(message, 1, v[i] >> (P_BITS - 1));
}

// The matrix comes row by row from one stream. Every 13 bits are a coefficient, so nothing is rejected.
NOT_INLINE void next_matrix_entry(polynomial* a, struct sponge* stream) {
  WORD_ALIGNED uint8_t bytes[PACKED_BYTES(Q_BITS)];
  sponge_squeeze(stream, bytes, sizeof bytes);
  REGION(sample, unpack_mod_q(a->coefficients, bytes));
}

NOT_INLINE void draw_secret(int16_t* restrict s, const uint8_t* restrict bytes) { DRAW_BINOMIAL(s, bytes, MU / 2); }

NOT_INLINE void next_secret(polynomial* s, struct sponge* stream) {
  WORD_ALIGNED uint8_t bytes[BINOMIAL_BYTES(MU / 2)];
  sponge_squeeze(stream, bytes, sizeof bytes);
  REGION(sample, draw_secret((int16_t*)s->coefficients, bytes));
}

#endif
