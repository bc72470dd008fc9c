// Each sampler squeezes at most a block at a time, so that none needs much stack.

#include "sampling.h"

#include "../sponge.h"
#include "packing.h"

// SHAKE of a seed and two more bytes.
NOT_INLINE void start_stream(struct sponge* sponge, uint8_t rate, const uint8_t* seed, size_t bytes, uint16_t nonce) {
  const uint8_t nonce_bytes[] = {nonce, nonce >> 8};
  sponge_start(sponge, rate);
  sponge_absorb(sponge, seed, bytes);
  sponge_absorb(sponge, nonce_bytes, sizeof nonce_bytes);
  sponge_finish(sponge, SHAKE_SUFFIX);
}

// Stores those of `count` candidates of three bytes that are below q, and returns the place after them.
// It reads one byte more.
REPLACEABLE int32_t* ml_dsa_keep_below_q(int32_t* restrict next, const uint8_t* bytes, unsigned count) {
  for (; count != 0; count--, bytes += 3) {
    const uint32_t candidate = load_32(bytes) & 0x7fffff;
    if (candidate < Q) *next++ = candidate;
  }
  return next;
}

REPLACEABLE void ml_dsa_sample_entry(polynomial a, const uint8_t rho[SEED_BYTES], uint8_t row, uint8_t column) {
  BEGIN(sample);
  struct sponge sponge;
  uint8_t block[SHAKE128_RATE + 1];
  block[SHAKE128_RATE] = 0;
  start_stream(&sponge, SHAKE128_RATE, rho, SEED_BYTES, row << 8 | column);
  for (int32_t* next = a; next != a + N;) {
    const unsigned missing = a + N - next;
    const unsigned count = missing < SHAKE128_RATE / 3 ? missing : SHAKE128_RATE / 3;
    sponge_squeeze(&sponge, block, 3 * count);
    next = ml_dsa_keep_below_q(next, block, count);
  }
  END(sample);
}

// With eta = 2, the nibbles below 15 are taken modulo 5. With eta = 4, those below 9 are taken as they are.
// Which nibbles were discarded says nothing about those that were kept.
INLINE int32_t* keep_secret(int32_t* next, uint_fast8_t nibble) {
  uint_fast8_t is_kept = (nibble + (ETA == 2 ? 1 : 7)) >> 4 ^ 1;
  DECLASSIFY(is_kept, "a sampler's decision to discard a candidate");
  if (is_kept)
    *next++ = ETA - (int32_t)(uint_fast8_t)(ETA == 2 ? nibble - 5 * ((uint_fast8_t)(13 * nibble) >> 6) : nibble);
  return next;
}

REPLACEABLE void ml_dsa_sample_secret(polynomial s, const uint8_t seed[DIGEST_BYTES], uint8_t index) {
  BEGIN(sample);
  struct sponge sponge;
  uint8_t block[SHAKE256_RATE];
  start_stream(&sponge, SHAKE256_RATE, seed, DIGEST_BYTES, index);
  for (int32_t* next = s; next != s + N;) {
    sponge_squeeze(&sponge, block, sizeof block);
    for (const uint8_t* byte = block; byte != block + sizeof block && next != s + N; byte++) {
      next = keep_secret(next, *byte & 15);
      if (next != s + N) next = keep_secret(next, *byte >> 4);
    }
  }
  END(sample);
}

REPLACEABLE void ml_dsa_sample_mask(polynomial y, const uint8_t seed[DIGEST_BYTES], uint16_t nonce) {
  BEGIN(sample);
  struct sponge sponge;
  uint8_t quarter[PACKED_BYTES(Z_BITS) / 4];
  start_stream(&sponge, SHAKE256_RATE, seed, DIGEST_BYTES, nonce);
  for (int32_t* next = y; next != y + N; next += N / 4) {
    sponge_squeeze(&sponge, quarter, sizeof quarter);
    ml_dsa_unpack_z(next, quarter, N / 4);
  }
  END(sample);
}

// A shuffle: each of the last tau places trades with an earlier one, which gets the next sign.
REPLACEABLE void ml_dsa_sample_challenge(polynomial c, const uint8_t hash[CHALLENGE_BYTES]) {
  BEGIN(sample);
  struct sponge sponge;
  uint8_t signs[8], places[8];
  shake256_of(&sponge, hash, CHALLENGE_BYTES);
  sponge_squeeze(&sponge, signs, sizeof signs);
  memset(c, 0, sizeof(polynomial));
  for (unsigned done = 0, drawn = 0; done != TAU; drawn++) {
    if (drawn % sizeof places == 0) sponge_squeeze(&sponge, places, sizeof places);
    const uint8_t place = places[drawn % sizeof places], last = N - TAU + done;
    if (place > last) continue;
    c[last] = c[place];
    c[place] = signs[done / 8] >> done % 8 & 1 ? -1 : 1;
    done++;
  }
  END(sample);
}
