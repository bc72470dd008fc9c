// Keccak-f[1600] on lanes of 64 bits, step by step as in FIPS 202 section 3.2. Lane (x, y) is at x + 5y.

#include "../annotations.h"
#include "../portable.h"
#include "tables/constants.h"

#define LANES 25

INLINE uint64_t rotate_left(uint64_t lane, uint8_t places) { return lane << places | lane >> (-places & 63); }

// What theta adds to each column: the parities of its two neighbours, one of them rotated.
NOT_INLINE void find_effects(uint64_t effects[5], const uint64_t state[LANES]) {
  uint64_t parities[7];
  for (uint8_t x = 0; x < 5; x++) {
    parities[1 + x] = state[x] ^ state[x + 5] ^ state[x + 10] ^ state[x + 15] ^ state[x + 20];
  }
  parities[0] = parities[5];
  parities[6] = parities[1];
  for (uint8_t x = 0; x < 5; x++) effects[x] = parities[x] ^ rotate_left(parities[x + 2], 1);
}

// Finishes theta, rotates each lane (rho) and puts it in its new place (pi).
NOT_INLINE void move_lanes(uint64_t moved[LANES], const uint64_t state[LANES], const uint64_t effects[5]) {
  const struct move* move = MOVES;
  for (uint8_t y = 0; y < 5; y++) {
    for (uint8_t x = 0; x < 5; x++, move++) {
      moved[FROM_FLASH(move->to)] = rotate_left(*state++ ^ effects[x], FROM_FLASH(move->places));
    }
  }
}

NOT_INLINE void chi(uint64_t state[LANES], const uint64_t moved[LANES]) {
  for (const uint64_t* row = moved; row != moved + LANES; row += 5, state += 5) {
    state[0] = row[0] ^ (~row[1] & row[2]);
    state[1] = row[1] ^ (~row[2] & row[3]);
    state[2] = row[2] ^ (~row[3] & row[4]);
    state[3] = row[3] ^ (~row[4] & row[0]);
    state[4] = row[4] ^ (~row[0] & row[1]);
  }
}

IN(keccak_permute, state, u8[8 * LANES], 0, SECRET);
OUT(keccak_permute, state, u8[8 * LANES], 0);
void keccak_permute(uint64_t state[LANES]) {
  uint64_t effects[5], moved[LANES];
  for (uint8_t round = 0; round < ROUNDS; round++) {
    ANNOTATE("begin round index=%0", "r"(round));
    REGION(parities, find_effects(effects, state));
    REGION(rotations, move_lanes(moved, state, effects));
    REGION(chi, chi(state, moved));
    state[0] ^= FROM_FLASH(ROUND_CONSTANTS[round]);
    END(round);
  }
}
