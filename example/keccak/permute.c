// Keccak-f[1600] (FIPS 202) on 64-bit lanes, for the Cortex-M3 and M4: plainer still, and slower.
// The state is bit-interleaved. Word 2 * (x + 5y) holds the even bits of lane (x, y), and the next word its odd bits.

#include <stdint.h>

static uint64_t rotated(uint64_t lane, unsigned places) { return lane << places % 64 | lane >> -places % 64; }

static void theta(uint64_t lanes[25]) {
  uint64_t parities[5];
  for (int x = 0; x < 5; x++) parities[x] = lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20];
  for (int i = 0; i < 25; i++) lanes[i] ^= parities[(i + 4) % 5] ^ rotated(parities[(i + 1) % 5], 1);
}

static void rho_pi(const uint64_t lanes[25], uint64_t moved[25]) {
  moved[0] = lanes[0];
  for (unsigned step = 1, x = 1, y = 0; step <= 24; step++) {
    const unsigned next = (2 * x + 3 * y) % 5;
    moved[y + 5 * next] = rotated(lanes[x + 5 * y], step * (step + 1) / 2);
    x = y;
    y = next;
  }
}

static void chi(const uint64_t moved[25], uint64_t lanes[25]) {
  for (int row = 0; row < 25; row += 5) {
    for (int x = 0; x < 5; x++) lanes[row + x] = moved[row + x] ^ (~moved[row + (x + 1) % 5] & moved[row + (x + 2) % 5]);
  }
}

void keccak_permute(uint32_t state[50]) {
  uint64_t lanes[25], moved[25];
  for (int i = 0; i < 25; i++) {
    uint64_t lane = 0;
    for (int bit = 63; bit >= 0; bit--) lane = lane << 1 | (state[2 * i + bit % 2] >> bit / 2 & 1);
    lanes[i] = lane;
  }
  for (unsigned round = 0, shifter = 1; round < 24; round++) {
    theta(lanes);
    rho_pi(lanes, moved);
    chi(moved, lanes);
    for (unsigned place = 0; place < 64; place = 2 * place + 1) {
      lanes[0] ^= (uint64_t)(shifter & 1) << place;
      shifter = shifter << 1 ^ (shifter >> 7) * 0x171;
    }
  }
  for (int i = 0; i < 50; i++) {
    uint32_t word = 0;
    for (int bit = 31; bit >= 0; bit--) word = word << 1 | (lanes[i / 2] >> (2 * bit + i % 2) & 1);
    state[i] = word;
  }
}
