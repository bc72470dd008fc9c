// Saber (D'Anvers, Karmakar, Sinha Roy, Vercauteren), as in round 3 of NIST's process. Constant time.
//
// The matrix is never stored: each entry is multiplied as soon as it has been drawn.

#include "../rejection.h"
#include "encoding.h"
#include "multiplier.h"

// b = round(A^T s). Row j of A meets only s[j], so one prepared secret is kept, and a sum for each column.
NOT_INLINE void generate(uint8_t pk[PK_BYTES], uint8_t packed_s[SECRET_BYTES], const uint8_t random[2 * SEED_BYTES]) {
  struct sponge matrix, noise;
  polynomial a;
  prepared_secret secret;
  product_sum sums[RANK];

  // Hashing the seed keeps the caller's random bytes out of the public key.
  shake128(pk + VECTOR_BYTES, SEED_BYTES, random, SEED_BYTES);
  shake128_of(&matrix, pk + VECTOR_BYTES, SEED_BYTES);
  shake128_of(&noise, random + SEED_BYTES, SEED_BYTES);

  for (unsigned row = 0; row != RANK; row++) {
    next_secret(&a, &noise);
    pack_mod_q(packed_s + row * PACKED_BYTES(Q_BITS), a.coefficients);
    prepare_secret(&secret, &a);
    for (unsigned column = 0; column != RANK; column++) {
      next_matrix_entry(&a, &matrix);
      add_product(&sums[column], &a, &secret, row == 0);
    }
  }
  for (unsigned column = 0; column != RANK; column++) {
    finish_sum(&a, &sums[column]);
    pack_rounded(pk + column * PACKED_BYTES(P_BITS), a.coefficients);
  }
}

// b' = round(A s'), and the message is masked by b . s'. Here the whole secret is kept, and one sum.
NOT_INLINE void encrypt(uint8_t ct[CT_BYTES], const uint8_t pk[PK_BYTES], const uint8_t message[SEED_BYTES],
                        const uint8_t coins[SEED_BYTES]) {
  struct sponge stream;
  polynomial a;
  prepared_secret secrets[RANK];
  product_sum sum;

  shake128_of(&stream, coins, SEED_BYTES);
  for (unsigned column = 0; column != RANK; column++) {
    next_secret(&a, &stream);
    prepare_secret(&secrets[column], &a);
  }

  shake128_of(&stream, pk + VECTOR_BYTES, SEED_BYTES);
  for (unsigned row = 0; row != RANK; row++) {
    for (unsigned column = 0; column != RANK; column++) {
      next_matrix_entry(&a, &stream);
      add_product(&sum, &a, &secrets[column], column == 0);
    }
    finish_sum(&a, &sum);
    pack_rounded(ct + row * PACKED_BYTES(P_BITS), a.coefficients);
  }

  for (unsigned column = 0; column != RANK; column++) {
    unpack_mod_p(a.coefficients, pk + column * PACKED_BYTES(P_BITS));
    add_product(&sum, &a, &secrets[column], column == 0);
  }
  finish_sum(&a, &sum);
  mask_message(ct + VECTOR_BYTES, a.coefficients, message);
}

// b' . s is close to the b . s' that masked the message.
NOT_INLINE void decrypt(uint8_t message[SEED_BYTES], const uint8_t packed_s[SECRET_BYTES], const uint8_t ct[CT_BYTES]) {
  polynomial a;
  prepared_secret secret;
  product_sum sum;

  for (unsigned column = 0; column != RANK; column++) {
    unpack_mod_q(a.coefficients, packed_s + column * PACKED_BYTES(Q_BITS));
    prepare_secret(&secret, &a);
    unpack_mod_p(a.coefficients, ct + column * PACKED_BYTES(P_BITS));
    add_product(&sum, &a, &secret, column == 0);
  }
  finish_sum(&a, &sum);
  unmask_message(message, a.coefficients, ct + VECTOR_BYTES);
}

// The shared secret is the hash of a key and of the ciphertext's hash. `key` has room for the latter.
INLINE void derive_secret(uint8_t ss[SEED_BYTES], uint8_t key[2 * SEED_BYTES], const uint8_t ct[CT_BYTES]) {
  sha3_256(key + SEED_BYTES, ct, CT_BYTES);
  sha3_256(ss, key, 2 * SEED_BYTES);
}

// `random` is the seed of the matrix, the seed of the secret, and z.
IN(saber_keygen, random, u8[3 * SEED_BYTES], 2, SECRET);
OUT(saber_keygen, pk, u8[PK_BYTES], 0);
OUT(saber_keygen, sk, u8[SK_BYTES], 1);
void saber_keygen(uint8_t pk[PK_BYTES], uint8_t sk[SK_BYTES], const uint8_t random[3 * SEED_BYTES]) {
  generate(pk, sk, random);
  memcpy(sk + SECRET_BYTES, pk, PK_BYTES);
  sha3_256(sk + SECRET_BYTES + PK_BYTES, pk, PK_BYTES);
  memcpy(sk + SK_BYTES - SEED_BYTES, random + 2 * SEED_BYTES, SEED_BYTES);
}

IN(saber_encaps, pk, u8[PK_BYTES], 2);
IN(saber_encaps, random, u8[SEED_BYTES], 3, SECRET);
OUT(saber_encaps, ct, u8[CT_BYTES], 0);
OUT(saber_encaps, ss, u8[SEED_BYTES], 1);
void saber_encaps(uint8_t ct[CT_BYTES], uint8_t ss[SEED_BYTES], const uint8_t pk[PK_BYTES],
                  const uint8_t random[SEED_BYTES]) {
  uint8_t message_and_hash[2 * SEED_BYTES], key_and_coins[2 * SEED_BYTES];
  sha3_256(message_and_hash, random, SEED_BYTES);
  sha3_256(message_and_hash + SEED_BYTES, pk, PK_BYTES);
  sha3_512(key_and_coins, message_and_hash, sizeof message_and_hash);
  encrypt(ct, pk, message_and_hash, key_and_coins + SEED_BYTES);
  derive_secret(ss, key_and_coins, ct);
}

// A ciphertext that encrypting its message does not give again is rejected implicitly: z takes the place of the key.
IN(saber_decaps, sk, u8[SK_BYTES], 1, SECRET);
IN(saber_decaps, ct, u8[CT_BYTES], 2);
OUT(saber_decaps, ss, u8[SEED_BYTES], 0);
void saber_decaps(uint8_t ss[SEED_BYTES], const uint8_t sk[SK_BYTES], const uint8_t ct[CT_BYTES]) {
  const uint8_t *pk = sk + SECRET_BYTES, *pk_hash = pk + PK_BYTES, *z = pk_hash + SEED_BYTES;
  uint8_t message_and_hash[2 * SEED_BYTES], key_and_coins[2 * SEED_BYTES], ct_again[CT_BYTES];
  decrypt(message_and_hash, sk, ct);
  memcpy(message_and_hash + SEED_BYTES, pk_hash, SEED_BYTES);
  sha3_512(key_and_coins, message_and_hash, sizeof message_and_hash);
  encrypt(ct_again, pk, message_and_hash, key_and_coins + SEED_BYTES);
  overwrite_under_mask(key_and_coins, z, mask_of_difference(ct, ct_again, CT_BYTES));
  derive_secret(ss, key_and_coins, ct);
}
