// Between ML-KEM's polynomials and the bytes of keys and ciphertexts (FIPS 203, section 4.2.1).
//
// Dividing by q would leak. So would a 64-bit product on the Cortex-M3, and the compiler's signed product on the AVR.
// Each quotient here comes from one unsigned product of 16-bit numbers, after a multiple of q has removed the sign.

#ifndef TWIDDLE_ML_KEM_ENCODING_H
#define TWIDDLE_ML_KEM_ENCODING_H

#include "parameters.h"

INLINE unsigned high_product(unsigned a, uint16_t b) { return (uint32_t)a * b >> 16; }

// x mod q, from 0 to q - 1, for |x| <= 9q. The factor exceeds 2^26 / q by 447 / q. So the quotient is exact while
// 447 * positive < 2^26, and `positive` is below 2^16.
INLINE unsigned canonical(int16_t x) {
  const unsigned positive = x + 9u * Q;
  return positive - Q * (high_product(positive, (1ul << 26) / Q + 1) >> 10);
}

// round(2^bits * x / q) mod 2^bits in the low bits, for |x| <= 4q. Adding q to x adds only 2^bits.
// `positive` is below 2^15, so the estimate is less than 1/2 + 1 below the true quotient, and at most 1 below the
// rounded one. The remainder shows which.
INLINE unsigned compress(int x, unsigned bits) {
  const unsigned positive = x + 4u * Q;
  const unsigned estimate = high_product(positive, (1ul << (16 + bits)) / Q);
  const unsigned remainder = (positive << bits) - Q * estimate;
  return estimate + ((Q / 2 - remainder) >> (UNSIGNED_BITS - 1));
}

// round(q * y / 2^bits).
INLINE int16_t decompress(unsigned y, unsigned bits) { return ((uint32_t)y * Q + (1u << (bits - 1))) >> bits; }

NOT_INLINE void pack_mod_q(uint8_t* restrict bytes, const int16_t* restrict a) { PACK(bytes, Q_BITS, canonical(a[i])); }

NOT_INLINE void unpack_mod_q(int16_t* restrict a, const uint8_t* restrict bytes) {
  UNPACK(bytes, Q_BITS, N, a[i] = field);
}

NOT_INLINE void pack_u(uint8_t* restrict bytes, const int16_t* restrict u, const int16_t* restrict error) {
  PACK(bytes, U_BITS, compress(u[i] + error[i], U_BITS));
}

NOT_INLINE void unpack_u(int16_t* restrict u, const uint8_t* restrict bytes) {
  UNPACK(bytes, U_BITS, N, u[i] = decompress(field, U_BITS));
}

// Each bit of the message moves a coefficient of v by about q/2.
NOT_INLINE void pack_v(uint8_t* restrict bytes, int16_t* restrict v, const int16_t* restrict error,
                       const uint8_t* restrict message) {
  UNPACK(message, 1, N, v[i] += -field & (Q + 1) / 2);
  PACK(bytes, V_BITS, compress(v[i] + error[i], V_BITS));
}

// Takes the mask away from the v that `bytes` hold, and rounds what is left.
NOT_INLINE void unmask_message(uint8_t* restrict message, int16_t* restrict mask, const uint8_t* restrict bytes) {
  UNPACK(bytes, V_BITS, N, mask[i] = decompress(field, V_BITS) - mask[i]);
  PACK(message, 1, compress(mask[i], 1));
}

#endif
