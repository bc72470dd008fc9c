// ML-KEM (FIPS 203). Constant time, but for drawing the matrix, which is public.
//
// The matrix is never stored: each entry is multiplied as soon as it has been drawn.

#include "../rejection.h"
#include "encoding.h"
#include "ring.h"
#include "sampling.h"

INLINE void draw_vector(operand vector[RANK], noise_source* noise) {
  for (uint8_t i = 0; i != RANK; i++) {
    draw_noise_1(vector[i].coefficients, noise);
    make_operand(&vector[i]);
  }
}

NOT_INLINE void add(int16_t* restrict sum, const int16_t* restrict term) {
  for (unsigned i = 0; i != N; i += 4) UNROLLED(j, 4, sum[i + j] += term[i + j]);
}

// Algorithm 13: t = A s + e. Adding e between an inverse and a forward transform cancels the base products' factor.
NOT_INLINE void generate(uint8_t ek[EK_BYTES], uint8_t packed_s[VECTOR_BYTES], const uint8_t rho[SEED_BYTES],
                         const uint8_t sigma[SEED_BYTES]) {
  noise_source noise;
  operand s[RANK];
  WORD_ALIGNED int16_t t[N], term[ENTRY_ROOM];

  start_noise(&noise, sigma);
  draw_vector(s, &noise);
  for (uint8_t row = 0; row != RANK; row++) {
    for (uint8_t column = 0; column != RANK; column++) {
      draw_entry(term, rho, row, column);
      add_product(t, term, &s[column], column == 0);
    }
    transform_back(t);
    draw_noise_1(term, &noise);
    add(t, term);
    transform(t);
    pack_mod_q(ek + row * PACKED_BYTES(Q_BITS), t);
    pack_mod_q(packed_s + row * PACKED_BYTES(Q_BITS), s[row].coefficients);
  }
  memcpy(ek + VECTOR_BYTES, rho, SEED_BYTES);
}

// Algorithm 14: u = A^T y + e1, and v = t . y + e2 + the message.
NOT_INLINE void encrypt(uint8_t c[C_BYTES], const uint8_t ek[EK_BYTES], const uint8_t message[SEED_BYTES],
                        const uint8_t coins[SEED_BYTES]) {
  noise_source noise;
  operand y[RANK];
  WORD_ALIGNED int16_t sum[N], term[ENTRY_ROOM];

  start_noise(&noise, coins);
  draw_vector(y, &noise);
  for (uint8_t column = 0; column != RANK; column++) {
    for (uint8_t row = 0; row != RANK; row++) {
      draw_entry(term, ek + VECTOR_BYTES, row, column);
      add_product(sum, term, &y[row], row == 0);
    }
    transform_back(sum);
    draw_noise_2(term, &noise);
    pack_u(c + column * PACKED_BYTES(U_BITS), sum, term);
  }

  for (uint8_t row = 0; row != RANK; row++) {
    unpack_mod_q(term, ek + row * PACKED_BYTES(Q_BITS));
    add_product(sum, term, &y[row], row == 0);
  }
  transform_back(sum);
  draw_noise_2(term, &noise);
  pack_v(c + U_BYTES, sum, term, message);
}

// Algorithm 15: the message is v - s . u, rounded.
NOT_INLINE void decrypt(uint8_t message[SEED_BYTES], const uint8_t packed_s[VECTOR_BYTES], const uint8_t c[C_BYTES]) {
  operand u;
  WORD_ALIGNED int16_t sum[N], s[N];

  for (uint8_t i = 0; i != RANK; i++) {
    unpack_u(u.coefficients, c + i * PACKED_BYTES(U_BITS));
    make_operand(&u);
    unpack_mod_q(s, packed_s + i * PACKED_BYTES(Q_BITS));
    add_product(sum, s, &u, i == 0);
  }
  transform_back(sum);
  unmask_message(message, sum, c + U_BYTES);
}

// Algorithm 16.
IN(ml_kem_keygen, d, u8[SEED_BYTES], 2, SECRET);
IN(ml_kem_keygen, z, u8[SEED_BYTES], 3, SECRET);
OUT(ml_kem_keygen, ek, u8[EK_BYTES], 0);
OUT(ml_kem_keygen, dk, u8[DK_BYTES], 1);
void ml_kem_keygen(uint8_t ek[EK_BYTES], uint8_t dk[DK_BYTES], const uint8_t d[SEED_BYTES],
                   const uint8_t z[SEED_BYTES]) {
  uint8_t seeds[2 * SEED_BYTES];
  memcpy(seeds, d, SEED_BYTES);
  seeds[SEED_BYTES] = RANK;
  sha3_512(seeds, seeds, SEED_BYTES + 1);
  generate(ek, dk, seeds, seeds + SEED_BYTES);
  memcpy(dk + VECTOR_BYTES, ek, EK_BYTES);
  sha3_256(dk + VECTOR_BYTES + EK_BYTES, ek, EK_BYTES);
  memcpy(dk + DK_BYTES - SEED_BYTES, z, SEED_BYTES);
}

// Algorithm 17. The key must have passed ml_kem_check_ek.
IN(ml_kem_encaps, ek, u8[EK_BYTES], 2);
IN(ml_kem_encaps, m, u8[SEED_BYTES], 3, SECRET);
OUT(ml_kem_encaps, c, u8[C_BYTES], 0);
OUT(ml_kem_encaps, k, u8[SEED_BYTES], 1);
void ml_kem_encaps(uint8_t c[C_BYTES], uint8_t k[SEED_BYTES], const uint8_t ek[EK_BYTES], const uint8_t m[SEED_BYTES]) {
  uint8_t message_and_hash[2 * SEED_BYTES], key_and_coins[2 * SEED_BYTES];
  memcpy(message_and_hash, m, SEED_BYTES);
  sha3_256(message_and_hash + SEED_BYTES, ek, EK_BYTES);
  sha3_512(key_and_coins, message_and_hash, sizeof message_and_hash);
  encrypt(c, ek, m, key_and_coins + SEED_BYTES);
  memcpy(k, key_and_coins, SEED_BYTES);
}

NOT_INLINE void derive_rejection_key(uint8_t k[SEED_BYTES], const uint8_t z[SEED_BYTES], const uint8_t c[C_BYTES]) {
  struct sponge sponge;
  sponge_start(&sponge, SHAKE256_RATE);
  sponge_absorb(&sponge, z, SEED_BYTES);
  sponge_absorb(&sponge, c, C_BYTES);
  sponge_finish(&sponge, SHAKE_SUFFIX);
  sponge_squeeze(&sponge, k, SEED_BYTES);
}

// Algorithm 18. A ciphertext that encrypting its message does not give again is rejected implicitly.
// The key must have passed ml_kem_check_dk.
IN(ml_kem_decaps, dk, u8[DK_BYTES], 1, SECRET);
IN(ml_kem_decaps, c, u8[C_BYTES], 2);
OUT(ml_kem_decaps, k, u8[SEED_BYTES], 0);
void ml_kem_decaps(uint8_t k[SEED_BYTES], const uint8_t dk[DK_BYTES], const uint8_t c[C_BYTES]) {
  const uint8_t *ek = dk + VECTOR_BYTES, *ek_hash = ek + EK_BYTES, *z = ek_hash + SEED_BYTES;
  uint8_t message_and_hash[2 * SEED_BYTES], key_and_coins[2 * SEED_BYTES], rejection_key[SEED_BYTES], c_again[C_BYTES];
  decrypt(message_and_hash, dk, c);
  memcpy(message_and_hash + SEED_BYTES, ek_hash, SEED_BYTES);
  sha3_512(key_and_coins, message_and_hash, sizeof message_and_hash);
  encrypt(c_again, ek, message_and_hash, key_and_coins + SEED_BYTES);
  derive_rejection_key(rejection_key, z, c);
  overwrite_under_mask(key_and_coins, rejection_key, mask_of_difference(c, c_again, C_BYTES));
  memcpy(k, key_and_coins, SEED_BYTES);
}

// Section 7.2: every coefficient of t must be reduced.
IN(ml_kem_check_ek, ek, u8[EK_BYTES], 0);
RETURNS(ml_kem_check_ek, valid);
bool ml_kem_check_ek(const uint8_t ek[EK_BYTES]) {
  UNPACK(ek, Q_BITS, RANK * N, (void)i; if (field >= Q) return false);
  return true;
}

// Section 7.3: the stored hash must be that of the stored ek.
IN(ml_kem_check_dk, dk, u8[DK_BYTES], 0, SECRET);
RETURNS(ml_kem_check_dk, valid);
bool ml_kem_check_dk(const uint8_t dk[DK_BYTES]) {
  uint8_t hash[SEED_BYTES];
  sha3_256(hash, dk + VECTOR_BYTES, EK_BYTES);
  return ~mask_of_difference(hash, dk + VECTOR_BYTES + EK_BYTES, SEED_BYTES) & 1;
}
