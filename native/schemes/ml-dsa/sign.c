// ML-DSA's signing (FIPS 204, Algorithms 2 and 7). An attempt ends at the first polynomial that fails a test.

#include "commitment.h"
#include "message.h"
#include "signer.h"

// In the order of library/catalog/operations/ml-dsa.ts.
enum verdict { ACCEPTED, LARGE_Z, LARGE_R0, LARGE_CT0, TOO_MANY_HINTS };

// FIPS 204, Appendix C: no key needs more, except with a probability below 2^-256.
#define MOST_ATTEMPTS 814

INLINE bool is_rejected(uint8_t outcome) {
  DECLASSIFY(outcome, "a rejection test's outcome");
  return outcome;
}

NOT_INLINE void derive_mask_seed(struct signer* signer, const uint8_t rnd[SEED_BYTES]) {
  struct sponge sponge;
  sponge_start(&sponge, SHAKE256_RATE);
  sponge_absorb(&sponge, signer->sk + SK_SEED, SEED_BYTES);
  sponge_absorb(&sponge, rnd, SEED_BYTES);
  sponge_absorb(&sponge, signer->mu, DIGEST_BYTES);
  sponge_finish(&sponge, SHAKE_SUFFIX);
  sponge_squeeze(&sponge, signer->mask_seed, DIGEST_BYTES);
}

// w = A y, for a new y.
NOT_INLINE void multiply_mask(struct signer* signer) {
  start_product(&signer->product, signer->rho, 0);
  for (unsigned j = 0; j != L; j++) add_column(&signer->product, j, new_mask(signer, j), signer->a);
}

// Hashes the high parts of w, and keeps the low ones.
NOT_INLINE void commit(struct signer* signer) {
  struct sponge sponge;
  start_commitment(&sponge, signer->mu);
  for (unsigned i = 0; i != K; i++) {
    take_row(signer->a, &signer->product, i);
    REGION(inverse, dilithium_intt(signer->a));
    ml_dsa_decompose(lows_of(signer, i), signer->a);
    add_to_commitment(&sponge, signer->a, signer->b);
  }
  finish_commitment(&sponge, signer->challenge_hash);
  DECLASSIFY_BYTES(signer->challenge_hash, CHALLENGE_BYTES, "the challenge hash");
}

NOT_INLINE void prepare_challenge_for_secrets(struct signer* signer) {
  ml_dsa_sample_challenge(signer->a, signer->challenge_hash);
  FOR_SECRETS(prepare_challenge)(&signer->challenge.for_secrets, signer->a);
}

// Leaves c times polynomial `index` of s1 and s2 in signer->a.
NOT_INLINE void multiply_secret(struct signer* signer, unsigned index) {
  FOR_SECRETS(multiply)(signer->a, &signer->challenge.for_secrets, secret_factor(signer, index));
}

// r0 = w0 - c s2. The standard tests the low part of w - c s2, which is the same whenever either passes.
NOT_INLINE enum verdict subtract_cs2(struct signer* signer) {
  for (unsigned i = 0; i != K; i++) {
    multiply_secret(signer, L + i);
    if (is_rejected(ml_dsa_subtract_from_lows(lows_of(signer, i), signer->a))) return LARGE_R0;
  }
  return ACCEPTED;
}

// z = y + c s1, into the signature.
NOT_INLINE enum verdict respond(struct signer* signer) {
  for (unsigned j = 0; j != L; j++) {
    multiply_secret(signer, j);
    ml_dsa_add(signer->a, mask_again(signer, j));
    if (is_rejected(ml_dsa_reaches(signer->a, GAMMA1 - BETA))) return LARGE_Z;
    ml_dsa_pack_z(signer->signature + SIGNATURE_Z(j), signer->a);
  }
  return ACCEPTED;
}

// Few attempts get this far, so t0 is not transformed in advance.
NOT_INLINE enum verdict make_hints(struct signer* signer) {
  ml_dsa_sample_challenge(signer->a, signer->challenge_hash);
  FOR_T0(prepare_challenge)(&signer->challenge.for_t0, signer->a);
  unsigned count = 0;
  for (unsigned i = 0; i != K; i++) {
    ml_dsa_unpack_t0(signer->a, signer->sk + SK_T0(i));
    FOR_T0(prepare_factor)(&signer->t0, signer->a);
    FOR_T0(multiply)(signer->a, &signer->challenge.for_t0, &signer->t0);
    if (is_rejected(ml_dsa_reaches(signer->a, GAMMA2))) return LARGE_CT0;
    count += ml_dsa_make_hints(signer->hints[i], lows_of(signer, i), signer->a);
  }
  return is_rejected(top_bit(OMEGA - (uint32_t)count)) ? TOO_MANY_HINTS : ACCEPTED;
}

// The order of the tests does not change which attempt is accepted. r0's rejects the most, so it comes first.
NOT_INLINE enum verdict attempt(struct signer* signer) {
  multiply_mask(signer);
  commit(signer);
  prepare_challenge_for_secrets(signer);
  enum verdict verdict = subtract_cs2(signer);
#if PRODUCT == BY_PACKED_COLUMNS
  // z overwrites the lows, so it must come last.
  if (verdict == ACCEPTED) verdict = make_hints(signer);
  if (verdict != ACCEPTED) return verdict;
  prepare_challenge_for_secrets(signer);
  return respond(signer);
#else
  if (verdict == ACCEPTED) verdict = respond(signer);
  return verdict == ACCEPTED ? make_hints(signer) : verdict;
#endif
}

NOT_INLINE bool attempt_is_accepted(struct signer* signer) {
  BEGIN(attempt);
  const uint8_t verdict = attempt(signer);
  ANNOTATE("let rejection: u8 = %0", "r"(verdict));
  END(attempt);
  return verdict == ACCEPTED;
}

INLINE void finish_signature(struct signer* signer) {
  DECLASSIFY_BYTES(signer->hints, sizeof signer->hints, "an accepted z and h");
  memcpy(signer->signature, signer->challenge_hash, CHALLENGE_BYTES);
  ml_dsa_pack_hints(signer->signature + SIGNATURE_HINTS, (const uint8_t*)signer->hints);
}

// What a failed signer has left in the buffer is secret.
INLINE uint16_t refuse(uint8_t signature[SIGNATURE_BYTES]) {
  memset(signature, 0, SIGNATURE_BYTES);
  return 0;
}

// Returns the number of attempts, or 0 and a signature of zeros if the context is too long or no attempt is accepted.
// rnd is fresh random bytes, or zeros for deterministic signing. The signature must not overlap the key.
IN(ml_dsa_sign, sk, u8[SK_BYTES], 1, SECRET);
IN(ml_dsa_sign, rnd, u8[SEED_BYTES], 2, SECRET);
OUT(ml_dsa_sign, signature, u8[SIGNATURE_BYTES], 0);
CONTRACT(ml_dsa_sign, "out attempts: u16 = " RESULT_16);
uint16_t ml_dsa_sign(uint8_t signature[SIGNATURE_BYTES], const uint8_t sk[SK_BYTES], const uint8_t rnd[SEED_BYTES],
                     const uint8_t* text, size_t text_bytes, const uint8_t* context, size_t context_bytes,
                     int is_internal) {
  const struct message message = {text, text_bytes, context, context_bytes, is_internal};
  if (!context_fits(&message)) return refuse(signature);

  struct signer signer;
  signer.sk = sk;
  signer.signature = signature;
  memcpy(signer.rho, sk, SEED_BYTES);
  DECLASSIFY_BYTES(signer.rho, SEED_BYTES, "the matrix seed");
  hash_message(signer.mu, sk + SK_TR, &message);
  derive_mask_seed(&signer, rnd);
  prepare_memory(&signer);

  for (uint16_t attempts = 1; attempts <= MOST_ATTEMPTS; attempts++) {
    signer.nonce = L * (attempts - 1);
    if (!attempt_is_accepted(&signer)) continue;
    finish_signature(&signer);
    return attempts;
  }
  return refuse(signature);
}
