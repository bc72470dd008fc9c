// The last step of a decapsulation in Saber and ML-KEM. Whether a ciphertext was rejected must stay secret.

#ifndef TWIDDLE_REJECTION_H
#define TWIDDLE_REJECTION_H

#include "fields.h"

// All ones if the strings differ, and otherwise zero. `count` is a multiple of 4.
NOT_INLINE unsigned mask_of_difference(const uint8_t* left, const uint8_t* right, unsigned count) {
  unsigned difference = 0;
  for (unsigned i = 0; i != count / (WORD_BITS / 8); i++) difference |= load_word(left, i) ^ load_word(right, i);
  // A number other than zero, or else its negative, has the top bit set. The empty statements hide from the compiler
  // that this is a comparison, which it would be free to make a branch.
  difference |= -difference;
  __asm__("" : "+r"(difference));
  unsigned mask = -(difference >> (UNSIGNED_BITS - 1));
  __asm__("" : "+r"(mask));
  return mask;
}

INLINE void overwrite_under_mask(uint8_t key[32], const uint8_t other[32], unsigned mask) {
  for (unsigned i = 0; i != 32; i++) key[i] ^= (key[i] ^ other[i]) & mask;
}

#endif
