// ML-DSA's key generation (FIPS 204, Algorithm 6). The secrets are packed as they are sampled, and read back from
// there.

#include "../sponge.h"
#include "matrix.h"
#include "packing.h"

// A tuned variant that keeps the vector samples s1 straight into it, and so neither unpacks nor copies s1.
#if defined(TUNED) && KEEPS_VECTOR
#define KEEPS_S1 1
#else
#define KEEPS_S1 0
#endif

struct seeds {
  uint8_t rho[SEED_BYTES];
  uint8_t secrets[DIGEST_BYTES];
  uint8_t signing[SEED_BYTES];
};

INLINE void expand_seed(struct seeds* seeds, const uint8_t seed[SEED_BYTES]) {
  uint8_t* bytes = (uint8_t*)seeds;
  memcpy(bytes, seed, SEED_BYTES);
  bytes[SEED_BYTES] = K;
  bytes[SEED_BYTES + 1] = L;
  shake256(bytes, sizeof *seeds, bytes, SEED_BYTES + 2);
  DECLASSIFY_BYTES(seeds->rho, SEED_BYTES, "the matrix seed");
}

IN(ml_dsa_keygen, seed, u8[SEED_BYTES], 2, SECRET);
OUT(ml_dsa_keygen, pk, u8[PK_BYTES], 0);
OUT(ml_dsa_keygen, sk, u8[SK_BYTES], 1);
void ml_dsa_keygen(uint8_t pk[PK_BYTES], uint8_t sk[SK_BYTES], const uint8_t seed[SEED_BYTES]) {
  struct seeds seeds;
  struct product product;
  polynomial s, t;
  expand_seed(&seeds, seed);
  for (unsigned i = 0; i != L + K; i++) {
#if KEEPS_S1
    int32_t* secret = i < L ? product.vector[i] : s;
#else
    int32_t* secret = s;
#endif
    ml_dsa_sample_secret(secret, seeds.secrets, i);
    ml_dsa_pack_secret(sk + SK_SECRET(i), secret);
  }

  // t = A s1 + s2.
  for (unsigned first = 0; first != K; first += BATCH) {
    start_product(&product, seeds.rho, first);
    for (unsigned j = 0; j != L; j++) {
#if KEEPS_S1
      REGION(forward, dilithium_ntt(product.vector[j]));
#else
      ml_dsa_unpack_secret(s, sk + SK_SECRET(j));
      add_column(&product, j, s, t);
#endif
    }
    for (unsigned i = first; i != first + BATCH; i++) {
      take_row(t, &product, i);
      REGION(inverse, dilithium_intt(t));
#ifdef TUNED
      ml_dsa_add_and_pack_t(pk + PK_T1(i), sk + SK_T0(i), t, sk + SK_SECRET(L + i));
#else
      ml_dsa_unpack_secret(s, sk + SK_SECRET(L + i));
      ml_dsa_add(t, s);
      ml_dsa_pack_t(pk + PK_T1(i), sk + SK_T0(i), t);
#endif
    }
  }

  memcpy(pk, seeds.rho, SEED_BYTES);
  memcpy(sk, seeds.rho, SEED_BYTES);
  memcpy(sk + SK_SEED, seeds.signing, SEED_BYTES);
  shake256(sk + SK_TR, DIGEST_BYTES, pk, PK_BYTES);
}
