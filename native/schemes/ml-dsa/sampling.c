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

#ifndef TUNED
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
#elif defined(__AVR__)
uint8_t ml_dsa_multiply_candidates(triple* sums, const int32_t* v, const uint8_t* bytes, uint8_t count);

REPLACEABLE void ml_dsa_add_entry_product(triple sums[N], const polynomial v, const uint8_t rho[SEED_BYTES],
                                          uint8_t row, uint8_t column) {
  struct sponge sponge;
  REGION(sample, start_stream(&sponge, SHAKE128_RATE, rho, SEED_BYTES, row << 8 | column));
  for (unsigned done = 0; done != N;) {
    const uint8_t* bytes;
    REGION(sample, bytes = sponge_next_block(&sponge));
    for (uint8_t left = SHAKE128_RATE / 3, count; left != 0 && done != N; left -= count, bytes += 3 * count) {
      count = N - done < left ? N - done : left;
      REGION(basemul, done += ml_dsa_multiply_candidates(sums + done, v + done, bytes, count));
    }
  }
}
#endif

// With eta = 2, the nibbles below 15 are taken modulo 5. With eta = 4, those below 9 are taken as they are.
// Which nibbles were discarded says nothing about those that were kept.
INLINE int32_t* keep_secret(int32_t* next, uint_fast8_t nibble) {
  uint_fast8_t is_kept = (nibble + (ETA == 2 ? 1 : 7)) >> 4 ^ 1;
  DECLASSIFY(is_kept, "a sampler's decision to discard a candidate");
  if (is_kept)
    *next++ = ETA - (int32_t)(uint_fast8_t)(ETA == 2 ? nibble - 5 * ((uint_fast8_t)(13 * nibble) >> 6) : nibble);
  return next;
}

#if defined(TUNED) && !defined(__AVR__)
#define IN_EACH_BYTE(value) (0x01010101u * (value))

// keep_secret's value for the low nibble of each byte, as a signed byte. The top bits stop borrows.
INLINE uint32_t secrets_of(uint32_t nibbles) {
  if (ETA == 2) nibbles -= 5 * (13 * nibbles >> 6 & IN_EACH_BYTE(3));
  return (IN_EACH_BYTE(0x80 + ETA) - nibbles) ^ IN_EACH_BYTE(0x80);
}

// 1 in each byte whose nibble is kept.
INLINE uint32_t kept_of(uint32_t nibbles) {
  return (IN_EACH_BYTE(ETA == 2 ? 30 : 24) - nibbles) >> 4 & IN_EACH_BYTE(1);
}

// The eight nibbles of a word, which need room for eight. One that is discarded is overwritten by the next.
INLINE int32_t* keep_secrets(int32_t* next, uint32_t word) {
  const uint32_t nibbles[] = {word & IN_EACH_BYTE(15), word >> 4 & IN_EACH_BYTE(15)};
  const uint32_t secrets[] = {secrets_of(nibbles[0]), secrets_of(nibbles[1])};
  uint32_t kept = kept_of(nibbles[0]) | kept_of(nibbles[1]) << 4;
  DECLASSIFY(kept, "a sampler's decision to discard a candidate");
  UNROLLED(j, 8, *next = (int8_t)(secrets[j % 2] >> j / 2 * 8); next += kept >> 4 * j & 1);
  return next;
}
#endif

REPLACEABLE void ml_dsa_sample_secret(polynomial s, const uint8_t seed[DIGEST_BYTES], uint8_t index) {
  BEGIN(sample);
  struct sponge sponge;
  uint8_t block[SHAKE256_RATE];
  start_stream(&sponge, SHAKE256_RATE, seed, DIGEST_BYTES, index);
  for (int32_t* next = s; next != s + N;) {
    sponge_squeeze(&sponge, block, sizeof block);
    const uint8_t* byte = block;
#if defined(TUNED) && !defined(__AVR__)
    for (; byte != block + sizeof block && next <= s + N - 8; byte += 4) next = keep_secrets(next, load_32(byte));
#endif
    for (; byte != block + sizeof block && next != s + N; byte++) {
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
