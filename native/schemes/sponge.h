// SHA-3 and SHAKE (FIPS 202), over whichever keccak_permute is linked. All time spent in here is the region `hash`.
// Lengths are public. No buffer needs any alignment.

#ifndef TWIDDLE_SPONGE_H
#define TWIDDLE_SPONGE_H

#include <stddef.h>
#include <stdint.h>

// Bytes in a block.
#define SHAKE128_RATE 168
#define SHAKE256_RATE 136
#define SHA3_256_RATE 136
#define SHA3_512_RATE 72

// The bits that tell the functions apart, and the first bit of the padding.
#define SHAKE_SUFFIX 0x1f
#define SHA3_SUFFIX 0x06

// It holds no pointer, so a copy carries on from the same place.
struct sponge {
  uint8_t rate;
  uint8_t used;  // Bytes of the current block that have been absorbed or squeezed.
  uint32_t state[50];
};

// Start, absorb any number of pieces, finish, and squeeze any number of pieces.
// On Arm, pieces that start and end at multiples of 8 bytes cost least.
void sponge_start(struct sponge* sponge, uint8_t rate);
void sponge_absorb(struct sponge* sponge, const uint8_t* bytes, size_t count);
void sponge_finish(struct sponge* sponge, uint8_t suffix);
void sponge_squeeze(struct sponge* sponge, uint8_t* bytes, size_t count);

// In place of squeezing, on AVR: the next whole block, where it lies in the state.
const uint8_t* sponge_next_block(struct sponge* sponge);

// The first three steps, for a message in one piece.
void shake128_of(struct sponge* sponge, const uint8_t* message, size_t count);
void shake256_of(struct sponge* sponge, const uint8_t* message, size_t count);

// All four. The output may overlap the message.
void shake128(uint8_t* output, size_t output_count, const uint8_t* message, size_t count);
void shake256(uint8_t* output, size_t output_count, const uint8_t* message, size_t count);
void sha3_256(uint8_t digest[32], const uint8_t* message, size_t count);
void sha3_512(uint8_t digest[64], const uint8_t* message, size_t count);

#endif
