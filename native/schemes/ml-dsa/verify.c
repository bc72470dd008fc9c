// ML-DSA's verification (FIPS 204, Algorithms 3 and 8). Nothing here is secret, so its kernels may take any time.

#include "commitment.h"
#include "matrix.h"
#include "message.h"
#include "rounding.h"

struct verifier {
  const uint8_t* pk;
  const uint8_t* signature;
  struct sponge commitment;
  polynomial c, a, b;
  struct product product;
};

// Starts the product of some rows of A with z. False if z is too large.
INLINE bool multiply_z(struct verifier* verifier, unsigned first_row) {
  start_product(&verifier->product, verifier->pk, first_row);
  for (unsigned j = 0; j != L; j++) {
    ml_dsa_unpack_z(verifier->a, verifier->signature + SIGNATURE_Z(j), N);
    if (ml_dsa_reaches(verifier->a, GAMMA1 - BETA)) return false;
    add_column(&verifier->product, j, verifier->a, verifier->b);
  }
  return true;
}

// Row i of A z - c t1 2^13 is close to w, and the hints turn it into w1.
INLINE void recover_w1(struct verifier* verifier, unsigned i) {
  int32_t *w = verifier->a, *minus_t1 = verifier->b;
  take_row(w, &verifier->product, i);
  ml_dsa_unpack_minus_t1(minus_t1, verifier->pk + PK_T1(i));
  REGION(forward, dilithium_ntt(minus_t1));
  REGION(basemul, dilithium_pointwise_accumulate(w, verifier->c, minus_t1));
  dilithium_reduce(w);
  REGION(inverse, dilithium_intt(w));

  const uint8_t* hints = verifier->signature + SIGNATURE_HINTS;
  const uint8_t before = i == 0 ? 0 : hints[OMEGA + i - 1];
  ml_dsa_use_hints(w, hints + before, hints[OMEGA + i] - before);
  add_to_commitment(&verifier->commitment, w, verifier->b);
}

RETURNS(ml_dsa_verify, valid);
bool ml_dsa_verify(const uint8_t* pk, size_t pk_bytes, const uint8_t* signature, size_t signature_bytes,
                   const uint8_t* text, size_t text_bytes, const uint8_t* context, size_t context_bytes,
                   int is_internal) {
  const struct message message = {text, text_bytes, context, context_bytes, is_internal};
  if (pk_bytes != PK_BYTES || signature_bytes != SIGNATURE_BYTES || !context_fits(&message)) return false;
  if (!ml_dsa_hints_are_canonical(signature + SIGNATURE_HINTS)) return false;

  struct verifier verifier;
  verifier.pk = pk;
  verifier.signature = signature;
  uint8_t digest[DIGEST_BYTES];
  shake256(digest, DIGEST_BYTES, pk, PK_BYTES);
  hash_message(digest, digest, &message);
  start_commitment(&verifier.commitment, digest);
  ml_dsa_sample_challenge(verifier.c, signature);
  REGION(forward, dilithium_ntt(verifier.c));

  for (unsigned first = 0; first != K; first += BATCH) {
    if (!multiply_z(&verifier, first)) return false;
    for (unsigned i = first; i != first + BATCH; i++) recover_w1(&verifier, i);
  }
  finish_commitment(&verifier.commitment, digest);
  return memcmp(digest, signature, CHALLENGE_BYTES) == 0;
}
