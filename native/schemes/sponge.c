// The sponge construction of FIPS 202, section 4. A block is permuted only when more bytes need it.

#include "sponge.h"

#include "../c/annotations.h"
#include "lanes.h"

void keccak_permute(uint32_t state[50]);

// How many of `count` bytes the current block has room for, which is at least one.
INLINE uint_fast8_t make_room(struct sponge* sponge, size_t count) {
  if (sponge->used == sponge->rate) {
    keccak_permute(sponge->state);
    sponge->used = 0;
  }
  const uint_fast8_t room = sponge->rate - sponge->used;
  return count < room ? count : room;
}

void sponge_start(struct sponge* sponge, uint8_t rate) {
  BEGIN(hash);
  sponge->rate = rate;
  sponge->used = 0;
  memset(sponge->state, 0, sizeof sponge->state);
  END(hash);
}

void sponge_absorb(struct sponge* sponge, const uint8_t* bytes, size_t count) {
  BEGIN(hash);
  while (count != 0) {
    const uint_fast8_t piece = make_room(sponge, count);
    add_bytes(sponge->state, sponge->used, bytes, piece);
    sponge->used += piece;
    bytes += piece;
    count -= piece;
  }
  END(hash);
}

void sponge_finish(struct sponge* sponge, uint8_t suffix) {
  BEGIN(hash);
  make_room(sponge, 1);
  add_byte(sponge->state, sponge->used, suffix);
  add_byte(sponge->state, sponge->rate - 1, 0x80);
  sponge->used = sponge->rate;
  END(hash);
}

void sponge_squeeze(struct sponge* sponge, uint8_t* bytes, size_t count) {
  BEGIN(hash);
  while (count != 0) {
    const uint_fast8_t piece = make_room(sponge, count);
    read_bytes(bytes, sponge->state, sponge->used, piece);
    sponge->used += piece;
    bytes += piece;
    count -= piece;
  }
  END(hash);
}

#ifndef INTERLEAVED
const uint8_t* sponge_next_block(struct sponge* sponge) {
  REGION(hash, keccak_permute(sponge->state));
  return (const uint8_t*)sponge->state;
}
#endif

INLINE void absorb_whole(struct sponge* sponge, uint8_t rate, uint8_t suffix, const uint8_t* message, size_t count) {
  sponge_start(sponge, rate);
  sponge_absorb(sponge, message, count);
  sponge_finish(sponge, suffix);
}

void shake128_of(struct sponge* sponge, const uint8_t* message, size_t count) {
  absorb_whole(sponge, SHAKE128_RATE, SHAKE_SUFFIX, message, count);
}

void shake256_of(struct sponge* sponge, const uint8_t* message, size_t count) {
  absorb_whole(sponge, SHAKE256_RATE, SHAKE_SUFFIX, message, count);
}

INLINE void hash(uint8_t rate, uint8_t suffix, uint8_t* output, size_t output_count, const uint8_t* message,
                 size_t count) {
  struct sponge sponge;
  absorb_whole(&sponge, rate, suffix, message, count);
  sponge_squeeze(&sponge, output, output_count);
}

void shake128(uint8_t* output, size_t output_count, const uint8_t* message, size_t count) {
  hash(SHAKE128_RATE, SHAKE_SUFFIX, output, output_count, message, count);
}

void shake256(uint8_t* output, size_t output_count, const uint8_t* message, size_t count) {
  hash(SHAKE256_RATE, SHAKE_SUFFIX, output, output_count, message, count);
}

void sha3_256(uint8_t digest[32], const uint8_t* message, size_t count) {
  hash(SHA3_256_RATE, SHA3_SUFFIX, digest, 32, message, count);
}

void sha3_512(uint8_t digest[64], const uint8_t* message, size_t count) {
  hash(SHA3_512_RATE, SHA3_SUFFIX, digest, 64, message, count);
}
