// Polynomials as strings of bit fields, low bit first, as all three schemes pack them. Widths must be constants.
//
// Fields go in groups that fill whole words. A group is written out in full, so every shift and offset is a constant.

#ifndef TWIDDLE_FIELDS_H
#define TWIDDLE_FIELDS_H

#include "../c/portable.h"

#define N 256
#define UNSIGNED_BITS (8 * __SIZEOF_INT__)

// What one load or store moves. The Arm kernels move two coefficients at a time, and need them aligned.
#ifdef __AVR__
#define WORD_BITS 8
#define WORD_ALIGNED
INLINE unsigned load_word(const uint8_t* bytes, unsigned index) { return bytes[index]; }
INLINE void store_word(uint8_t* bytes, unsigned index, unsigned word) { bytes[index] = word; }
#else
#define WORD_BITS 32
#define WORD_ALIGNED _Alignas(4)
INLINE unsigned load_word(const uint8_t* bytes, unsigned index) { return load_32(bytes + 4 * index); }
INLINE void store_word(uint8_t* bytes, unsigned index, unsigned word) { store_32(bytes + 4 * index, word); }
#endif

// A loop of up to 32 turns in which `j` is a constant. avr-gcc 5.4 has no pragma for that.
#define UNROLLED(j, count, ...)         \
  do {                                  \
    TURNS_16(0, j, count, __VA_ARGS__)  \
    TURNS_16(16, j, count, __VA_ARGS__) \
  } while (0)
#define TURNS_16(n, ...) \
  TURNS_4(n, __VA_ARGS__) TURNS_4(n + 4, __VA_ARGS__) TURNS_4(n + 8, __VA_ARGS__) TURNS_4(n + 12, __VA_ARGS__)
#define TURNS_4(n, ...) TURN(n, __VA_ARGS__) TURN(n + 1, __VA_ARGS__) TURN(n + 2, __VA_ARGS__) TURN(n + 3, __VA_ARGS__)
#define TURN(n, j, count, ...) \
  if (n < (count)) {           \
    unsigned j = n;            \
    __VA_ARGS__;               \
  }

INLINE unsigned low_bits(unsigned value, unsigned width) { return value & ~0u >> (UNSIGNED_BITS - width); }

INLINE unsigned get_field(const uint8_t* bytes, unsigned width, unsigned index) {
  const unsigned first = width * index / WORD_BITS, shift = width * index % WORD_BITS;
  unsigned value = load_word(bytes, first) >> shift;
  if (shift + width > WORD_BITS) value |= load_word(bytes, first + 1) << (WORD_BITS - shift);
  if (shift + width > 2 * WORD_BITS) value |= load_word(bytes, first + 2) << (2 * WORD_BITS - shift);
  return low_bits(value, width);
}

// Fields must be put in order. `pending` is the start of a word that is not yet full, and so is the result.
INLINE unsigned put_field(uint8_t* bytes, unsigned width, unsigned index, unsigned pending, unsigned value) {
  const unsigned first = width * index / WORD_BITS, shift = width * index % WORD_BITS;
  value = low_bits(value, width);
  pending |= value << shift;
  if (shift + width < WORD_BITS) return pending;
  store_word(bytes, first, pending);
  pending = value >> (WORD_BITS - shift);
  if (shift + width < 2 * WORD_BITS) return pending;
  store_word(bytes, first + 1, pending);
  return value >> (2 * WORD_BITS - shift);
}

// The fewest fields that fill whole words. width & -width is the largest power of two that divides the width.
#define GROUP(width) ((width) % WORD_BITS == 0 ? 1 : WORD_BITS / ((width) & -(width)))

// Runs the statement for each i below `count`, with `field` set to field i. Leaves `bytes` just past them.
#define UNPACK(bytes, width, count, ...)                                                                 \
  for (unsigned start = 0; start != (count); start += GROUP(width), bytes += GROUP(width) * (width) / 8) \
  UNROLLED(j, GROUP(width), const unsigned i = start + j, field = get_field(bytes, width, j); __VA_ARGS__)

// Makes field i of a polynomial from the low bits of `value`, which is an expression in i. Moves `bytes` likewise.
#define PACK(bytes, width, value)                                               \
  for (unsigned start = 0, pending = 0; start != N;                             \
       start += GROUP(width), bytes += GROUP(width) * (width) / 8, pending = 0) \
  UNROLLED(j, GROUP(width), const unsigned i = start + j; pending = put_field(bytes, width, j, pending, value))

#define PACKED_BYTES(width) (N / 8 * (width))

#endif
