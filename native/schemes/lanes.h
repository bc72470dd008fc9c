// Moves bytes into and out of a Keccak state. With INTERLEAVED, a lane is a word of its even bits and a word of its
// odd bits, as the Arm kernels take it. Without, the state is the 200 bytes of FIPS 202.

#ifndef TWIDDLE_LANES_H
#define TWIDDLE_LANES_H

#include <string.h>

#include "../c/portable.h"

#ifdef INTERLEAVED

#define LANE_BYTES 8

struct lane {
  uint32_t low, high;
};

// Exchanges the bits of `high` under the mask with the bits of `low` that stand `distance` above them.
INLINE struct lane exchange(struct lane lane, unsigned distance, uint32_t mask) {
  const uint32_t difference = (lane.low >> distance ^ lane.high) & mask;
  return (struct lane){lane.low ^ difference << distance, lane.high ^ difference};
}

// A bit's place in a lane is a number of six bits, and the top one chooses the word. Interleaving rotates that number
// by one. Each exchange swaps the top bit with another, and five of them make the rotation.
INLINE struct lane interleave(struct lane lane) {
  lane = exchange(lane, 16, 0x0000ffff);
  lane = exchange(lane, 8, 0x00ff00ff);
  lane = exchange(lane, 4, 0x0f0f0f0f);
  lane = exchange(lane, 2, 0x33333333);
  return exchange(lane, 1, 0x55555555);
}

INLINE struct lane deinterleave(struct lane lane) {
  lane = exchange(lane, 1, 0x55555555);
  lane = exchange(lane, 2, 0x33333333);
  lane = exchange(lane, 4, 0x0f0f0f0f);
  lane = exchange(lane, 8, 0x00ff00ff);
  return exchange(lane, 16, 0x0000ffff);
}

NOT_INLINE void add_lanes(uint32_t* words, const uint8_t* bytes, unsigned lanes) {
  for (const uint32_t* end = words + 2 * lanes; words != end; words += 2, bytes += LANE_BYTES) {
    const struct lane lane = interleave((struct lane){load_32(bytes), load_32(bytes + 4)});
    words[0] ^= lane.low;
    words[1] ^= lane.high;
  }
}

NOT_INLINE void read_lanes(uint8_t* bytes, const uint32_t* words, unsigned lanes) {
  for (const uint32_t* end = words + 2 * lanes; words != end; words += 2, bytes += LANE_BYTES) {
    const struct lane lane = deinterleave((struct lane){words[0], words[1]});
    store_32(bytes, lane.low);
    store_32(bytes + 4, lane.high);
  }
}

// The even bits of a byte, side by side.
INLINE uint32_t even_bits(uint32_t byte) {
  byte &= 0x55;
  byte = (byte | byte >> 1) & 0x33;
  return (byte | byte >> 2) & 0x0f;
}

INLINE void add_byte(uint32_t state[50], unsigned offset, uint8_t byte) {
  uint32_t* words = state + 2 * (offset / LANE_BYTES);
  words[0] ^= even_bits(byte) << 4 * (offset % LANE_BYTES);
  words[1] ^= even_bits(byte >> 1) << 4 * (offset % LANE_BYTES);
}

INLINE void add_bytes(uint32_t state[50], unsigned offset, const uint8_t* bytes, unsigned count) {
  for (; count != 0 && offset % LANE_BYTES != 0; count--) add_byte(state, offset++, *bytes++);
  add_lanes(state + 2 * (offset / LANE_BYTES), bytes, count / LANE_BYTES);
  for (unsigned i = count - count % LANE_BYTES; i < count; i++) add_byte(state, offset + i, bytes[i]);
}

// Reads up to the end of the lane that `offset` is in, and returns how many bytes that was.
NOT_INLINE unsigned read_part(uint8_t* bytes, const uint32_t state[50], unsigned offset, unsigned count) {
  uint8_t lane[LANE_BYTES];
  read_lanes(lane, state + 2 * (offset / LANE_BYTES), 1);
  unsigned done = 0;
  do {
    bytes[done++] = lane[offset++ % LANE_BYTES];
  } while (done != count && offset % LANE_BYTES != 0);
  return done;
}

INLINE void read_bytes(uint8_t* bytes, const uint32_t state[50], unsigned offset, unsigned count) {
  unsigned done = offset % LANE_BYTES == 0 ? 0 : read_part(bytes, state, offset, count);
  const unsigned lanes = (count - done) / LANE_BYTES;
  read_lanes(bytes + done, state + 2 * ((offset + done) / LANE_BYTES), lanes);
  done += lanes * LANE_BYTES;
  if (done != count) read_part(bytes + done, state, offset + done, count - done);
}

#else

INLINE void add_byte(uint32_t state[50], uint8_t offset, uint8_t byte) { ((uint8_t*)state)[offset] ^= byte; }

INLINE void add_bytes(uint32_t state[50], uint8_t offset, const uint8_t* bytes, uint8_t count) {
  for (uint8_t* target = (uint8_t*)state + offset; count != 0; count--) *target++ ^= *bytes++;
}

INLINE void read_bytes(uint8_t* bytes, const uint32_t state[50], uint8_t offset, uint8_t count) {
  memcpy(bytes, (const uint8_t*)state + offset, count);
}

#endif

#endif
