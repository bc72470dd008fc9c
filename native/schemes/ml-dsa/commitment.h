// The challenge hash: SHAKE256 of mu and then of w1, which arrives a row at a time.

#ifndef TWIDDLE_ML_DSA_COMMITMENT_H
#define TWIDDLE_ML_DSA_COMMITMENT_H

#include "../sponge.h"
#include "packing.h"

INLINE void start_commitment(struct sponge* sponge, const uint8_t mu[DIGEST_BYTES]) {
  sponge_start(sponge, SHAKE256_RATE);
  sponge_absorb(sponge, mu, DIGEST_BYTES);
}

INLINE void add_to_commitment(struct sponge* sponge, const polynomial w1, polynomial scratch) {
  ml_dsa_pack_w1((uint8_t*)scratch, w1);
  sponge_absorb(sponge, (uint8_t*)scratch, PACKED_BYTES(W1_BITS));
}

INLINE void finish_commitment(struct sponge* sponge, uint8_t hash[CHALLENGE_BYTES]) {
  sponge_finish(sponge, SHAKE_SUFFIX);
  sponge_squeeze(sponge, hash, CHALLENGE_BYTES);
}

#endif
