// Two reductions modulo Dilithium's q = 2^23 - 8191, in constant time. Include this after Q is defined.

#ifndef TWIDDLE_DILITHIUM_RESIDUES_H
#define TWIDDLE_DILITHIUM_RESIDUES_H

#include "../portable.h"

// x - q * round(x / 2^23). For x within 255q, that is within 2^22 + 255 * 8191 < 3q/4.
INLINE int32_t centred(int32_t x) {
#ifdef __AVR__
  // The same without signs, on which avr-gcc's shifts and products would branch.
  const uint32_t raised = x + 0x80400000;
  const uint16_t quotient = opaque_16(raised >> 16) >> 7;
  return (raised & 0x7fffff) + (uint32_t)quotient * opaque_16(8191) - (0x400000 + 256 * 8191L);
#else
  // Left to see q, the compiler would take four shifts and additions in place of one multiplication.
  int32_t q = Q;
  __asm__("" : "+r"(q));
  return x - ((x + (1 << 22)) >> 23) * q;
#endif
}

// x mod q, from 0 to q - 1, for x within 255q.
INLINE uint32_t canonical(int32_t x) {
  const int32_t near_zero = centred(x);
  return near_zero + (Q & (near_zero >> 31));
}

#endif
