// ML-KEM's matrix and noise, from their seeds (FIPS 203, section 4.2.2).

#ifndef TWIDDLE_ML_KEM_SAMPLING_H
#define TWIDDLE_ML_KEM_SAMPLING_H

#include <string.h>

#include "../../c/annotations.h"
#include "../binomial.h"
#include "../sponge.h"
#include "parameters.h"

// Candidates are tried eight at a time, so an entry needs room for seven that come too late.
#define CANDIDATES 8
#define ENTRY_ROOM (N + CANDIDATES)

INLINE int16_t* keep_if_below_q(int16_t* next, unsigned candidate) {
  if (candidate < Q) *next++ = candidate;
  return next;
}

// Keeps the candidates of one block that are below q, until `end` is reached. Returns where the next one goes.
NOT_INLINE int16_t* keep_candidates(int16_t* restrict next, const int16_t* end, const uint8_t* restrict block) {
  for (const uint8_t* last = block + SHAKE128_RATE; block != last && next < end; block += CANDIDATES * Q_BITS / 8) {
    UNROLLED(j, CANDIDATES, next = keep_if_below_q(next, get_field(block, Q_BITS, j)));
  }
  return next;
}

// The entry of the matrix, which is drawn in its transformed form. The time that this takes depends on rho.
NOT_INLINE void draw_entry(int16_t entry[ENTRY_ROOM], const uint8_t rho[SEED_BYTES], uint8_t row, uint8_t column) {
  struct sponge stream;
  WORD_ALIGNED uint8_t bytes[SHAKE128_RATE];
  memcpy(bytes, rho, SEED_BYTES);
  DECLASSIFY_BYTES(bytes, SEED_BYTES, "the matrix seed");
  bytes[SEED_BYTES] = column;
  bytes[SEED_BYTES + 1] = row;
  shake128_of(&stream, bytes, SEED_BYTES + 2);
  for (int16_t* next = entry; next < entry + N;) {
    sponge_squeeze(&stream, bytes, sizeof bytes);
    REGION(sample, next = keep_candidates(next, entry + N, bytes));
  }
}

// A seed, and the number of polynomials that it has given.
typedef struct {
  uint8_t seed[SEED_BYTES];
  uint8_t count;
} noise_source;

INLINE void start_noise(noise_source* source, const uint8_t seed[SEED_BYTES]) {
  memcpy(source->seed, seed, SEED_BYTES);
  source->count = 0;
}

INLINE void next_bytes(uint8_t* bytes, size_t count, noise_source* source) {
  shake256(bytes, count, (const uint8_t*)source, sizeof *source);
  source->count++;
}

#define NOISE_SAMPLER(name, eta)                                                          \
  NOT_INLINE void name##_from_bytes(int16_t* restrict a, const uint8_t* restrict bytes) { \
    DRAW_BINOMIAL(a, bytes, eta);                                                         \
  }                                                                                       \
  NOT_INLINE void name(int16_t a[N], noise_source* source) {                              \
    WORD_ALIGNED uint8_t bytes[BINOMIAL_BYTES(eta)];                                      \
    next_bytes(bytes, sizeof bytes, source);                                              \
    REGION(sample, name##_from_bytes(a, bytes));                                          \
  }

NOISE_SAMPLER(draw_noise_1, ETA_1)
NOISE_SAMPLER(draw_noise_2, ETA_2)

#endif
