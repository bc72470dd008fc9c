// What ML-DSA signs: the message's representative mu (FIPS 204, Algorithms 2 and 7).

#ifndef TWIDDLE_ML_DSA_MESSAGE_H
#define TWIDDLE_ML_DSA_MESSAGE_H

#include "../sponge.h"
#include "polynomial.h"

struct message {
  const uint8_t* text;
  size_t text_bytes;
  const uint8_t* context;
  size_t context_bytes;
  // The text is the M' of the standard's internal functions, which get no prefix and have no context.
  bool is_internal;
};

INLINE bool context_fits(const struct message* message) {
  return message->context_bytes <= (message->is_internal ? 0 : 255);
}

// mu may be tr.
NOT_INLINE void hash_message(uint8_t mu[DIGEST_BYTES], const uint8_t tr[DIGEST_BYTES], const struct message* message) {
  struct sponge sponge;
  sponge_start(&sponge, SHAKE256_RATE);
  sponge_absorb(&sponge, tr, DIGEST_BYTES);
  if (!message->is_internal) {
    const uint8_t prefix[] = {0, message->context_bytes};
    sponge_absorb(&sponge, prefix, sizeof prefix);
    sponge_absorb(&sponge, message->context, message->context_bytes);
  }
  sponge_absorb(&sponge, message->text, message->text_bytes);
  sponge_finish(&sponge, SHAKE_SUFFIX);
  sponge_squeeze(&sponge, mu, DIGEST_BYTES);
}

#endif
