// LZSS with hash chains, there and back, with a CRC. The emulator has not been tuned to this program.

#include <stdint.h>

enum { TEXT_BYTES = 1500, BUCKETS = 128, MIN_MATCH = 3, MAX_MATCH = 18, MAX_TRIES = 12, NONE = 0xffff };

static uint8_t text[TEXT_BYTES];
static uint8_t packed[TEXT_BYTES + TEXT_BYTES / 8 + 2];
static uint8_t restored[TEXT_BYTES];
static uint16_t newest[BUCKETS];
static uint16_t older[TEXT_BYTES];

static void write_text(uint32_t seed) {
  static const char* const WORDS[] = {"lattice ", "ring ", "the ", "modulus ", "of ", "twiddle ", "a ", "butterfly, "};
  for (unsigned at = 0; at < TEXT_BYTES;) {
    seed = seed * 22695477U + 1;
    for (const char* letter = WORDS[seed >> 29]; *letter != 0 && at < TEXT_BYTES; letter++) text[at++] = *letter;
    if ((seed >> 20 & 7) == 0 && at < TEXT_BYTES) text[at++] = '0' + (seed >> 12 & 7);
  }
}

static unsigned bucket_of(unsigned at) { return (text[at] * 33U ^ text[at + 1] * 5U ^ text[at + 2]) % BUCKETS; }

static unsigned longest_match(unsigned at, unsigned* distance) {
  unsigned best = 0;
  unsigned tries = MAX_TRIES;
  for (uint16_t from = newest[bucket_of(at)]; from != NONE && tries-- > 0; from = older[from]) {
    unsigned length = 0;
    while (length < MAX_MATCH && at + length < TEXT_BYTES && text[from + length] == text[at + length]) length++;
    if (length <= best) continue;
    best = length;
    *distance = at - from;
  }
  return best;
}

static unsigned compress(void) {
  unsigned size = 0;
  unsigned flags_at = 0;
  for (unsigned bucket = 0; bucket < BUCKETS; bucket++) newest[bucket] = NONE;
  for (unsigned at = 0, item = 0; at < TEXT_BYTES; item++) {
    if (item % 8 == 0) packed[flags_at = size++] = 0;
    unsigned distance = 0;
    unsigned length = at + MIN_MATCH <= TEXT_BYTES ? longest_match(at, &distance) : 0;
    if (length >= MIN_MATCH) {
      packed[flags_at] |= 1U << item % 8;
      packed[size++] = distance >> 4;
      packed[size++] = distance << 4 | (length - MIN_MATCH);
    } else {
      packed[size++] = text[at];
      length = 1;
    }
    for (; length > 0; length--, at++) {
      if (at + MIN_MATCH > TEXT_BYTES) continue;
      older[at] = newest[bucket_of(at)];
      newest[bucket_of(at)] = at;
    }
  }
  return size;
}

static void expand(void) {
  const uint8_t* in = packed;
  uint8_t flags = 0;
  for (unsigned at = 0, item = 0; at < TEXT_BYTES; item++, flags >>= 1) {
    if (item % 8 == 0) flags = *in++;
    if ((flags & 1) == 0) {
      restored[at++] = *in++;
      continue;
    }
    const unsigned distance = in[0] << 4 | in[1] >> 4;
    for (unsigned length = (in[1] & 15) + MIN_MATCH; length > 0; length--, at++) restored[at] = restored[at - distance];
    in += 2;
  }
}

static uint16_t crc16(const uint8_t* bytes, unsigned count) {
  uint16_t crc = 0xffff;
  while (count-- > 0) {
    crc ^= *bytes++;
    for (uint8_t bit = 0; bit < 8; bit++) crc = (crc & 1) != 0 ? crc >> 1 ^ 0xa001 : crc >> 1;
  }
  return crc;
}

uint32_t compress_rounds(uint32_t rounds) {
  uint32_t sum = 1;
  while (rounds--) {
    write_text(sum);
    const unsigned size = compress();
    expand();
    sum = sum * 33 + crc16(packed, size) + restored[sum % TEXT_BYTES];
  }
  return sum;
}
