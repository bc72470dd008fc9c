// What a signer keeps in memory. One that multiplies by columns is small: it samples y and unpacks the secrets again
// whenever it needs them. With packed columns, it also keeps most of w in the signature's buffer until z goes there.

#ifndef TWIDDLE_ML_DSA_SIGNER_H
#define TWIDDLE_ML_DSA_SIGNER_H

#include "parameters.h"

#define LENT_BYTES SIGNATURE_BYTES

#include "challenge.h"
#include "matrix.h"
#include "packing.h"
#include "rounding.h"

struct signer {
  const uint8_t* sk;
  uint8_t* signature;
  uint16_t nonce;  // Of this attempt's first polynomial of y.
  uint8_t rho[SEED_BYTES];
  uint8_t mu[DIGEST_BYTES];
  uint8_t mask_seed[DIGEST_BYTES];
  uint8_t challenge_hash[CHALLENGE_BYTES];
  uint8_t hints[K][N / 8];
  union {
    struct FOR_SECRETS(challenge) for_secrets;
    struct FOR_T0(challenge) for_t0;
  } challenge;
  // Room for whatever the current step works on.
  polynomial a;
  union {
    polynomial b;
    struct FOR_SECRETS(factor) secret;
    struct FOR_T0(factor) t0;
  };
  struct product product;
#if KEEPS_VECTOR
  polynomial y[L];
  low lows[K][N];
  struct FOR_SECRETS(factor) secrets[L + K];
#endif
};

static void transform_secret(struct FOR_SECRETS(factor) * factor, struct signer* signer, unsigned index) {
  ml_dsa_unpack_secret(signer->a, signer->sk + SK_SECRET(index));
  FOR_SECRETS(prepare_factor)(factor, signer->a);
}

#if !KEEPS_VECTOR
INLINE void prepare_memory(struct signer* signer) { signer->product.lent = (sum*)signer->signature; }

// Row i of w is taken out of its sums before its lows go there.
INLINE low* lows_of(struct signer* signer, unsigned i) { return sums_of(&signer->product, i); }

INLINE int32_t* new_mask(struct signer* signer, unsigned j) {
  ml_dsa_sample_mask(signer->b, signer->mask_seed, signer->nonce + j);
  return signer->b;
}

INLINE const int32_t* mask_again(struct signer* signer, unsigned j) { return new_mask(signer, j); }

INLINE const struct FOR_SECRETS(factor) * secret_factor(struct signer* signer, unsigned index) {
  transform_secret(&signer->secret, signer, index);
  return &signer->secret;
}
#else
INLINE void prepare_memory(struct signer* signer) {
#if MATRIX != SAMPLED
  keep_matrix(&signer->product, signer->rho);
#endif
  for (unsigned index = 0; index != L + K; index++) transform_secret(&signer->secrets[index], signer, index);
}

INLINE low* lows_of(struct signer* signer, unsigned i) { return signer->lows[i]; }

INLINE int32_t* new_mask(struct signer* signer, unsigned j) {
  ml_dsa_sample_mask(signer->y[j], signer->mask_seed, signer->nonce + j);
  return signer->y[j];
}

INLINE const int32_t* mask_again(struct signer* signer, unsigned j) { return signer->y[j]; }

INLINE const struct FOR_SECRETS(factor) * secret_factor(struct signer* signer, unsigned index) {
  return &signer->secrets[index];
}
#endif

#endif
