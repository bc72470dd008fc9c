// The kinds of compiled code that a translator finds hardest. Each function does `rounds` of work and returns a
// checksum.

#include <stdint.h>

#define NOINLINE __attribute__((noinline))

static uint32_t next_random(uint32_t* state) { return *state = *state * 1664525U + 1013904223U; }

// ---- Short functions, called directly, by pointer and recursively ----

static NOINLINE uint16_t add(uint16_t a, uint16_t b) { return a + b; }
static NOINLINE uint16_t mix(uint16_t a, uint16_t b) { return a ^ b << 3; }
static NOINLINE uint16_t larger(uint16_t a, uint16_t b) { return a > b ? a : b; }
static NOINLINE uint16_t distance(uint16_t a, uint16_t b) { return larger(a, b) - (a + b - larger(a, b)); }

static uint16_t (*volatile const JOINS[4])(uint16_t, uint16_t) = {add, mix, larger, distance};

static NOINLINE uint16_t walk(uint8_t depth, uint16_t value) {
  if (depth < 2) return add(value, depth);
  const uint16_t left = walk(depth - 1, mix(value, depth));
  return JOINS[(value ^ depth) & 3](left, walk(depth - 2, add(value, left)));
}

uint32_t call_rounds(uint32_t rounds) {
  uint32_t sum = 1;
  while (rounds--) sum = sum * 33 + walk(12, (uint16_t)sum);
  return sum;
}

// ---- A bytecode interpreter, which is one jump table ----

static uint8_t bytecode[200];

static NOINLINE uint16_t interpret(uint16_t a) {
  uint16_t b = 1;
  uint16_t cells[8] = {0};
  for (const uint8_t* at = bytecode; at < bytecode + sizeof bytecode; at++) {
    const uint8_t operand = *at & 7;
    // clang-format off
    switch (*at >> 4) {
      case 0: a += b; break;
      case 1: a -= operand; break;
      case 2: a ^= cells[operand]; break;
      case 3: cells[operand] = a; break;
      case 4: b = cells[operand] | 1; break;
      case 5: a = a << 1 | a >> 15; break;
      case 6: a *= b; break;
      case 7: b += a >> 8; break;
      case 8: at += a & 1; break;
      case 9: a = ~a; break;
      case 10: cells[a & 7] += b; break;
      case 11: b ^= 0x5a5a; break;
      case 12: a += cells[b & 7]; break;
      case 13: b = a < b ? a : b; break;
      case 14: cells[operand]++; break;
      default: a += 0x1234; break;
    }
    // clang-format on
  }
  return a ^ b;
}

uint32_t table_rounds(uint32_t rounds) {
  uint32_t sum = 1;
  for (unsigned index = 0; index < sizeof bytecode; index++) bytecode[index] = next_random(&sum) >> 24;
  while (rounds--) sum = sum * 33 + interpret((uint16_t)(sum >> 7));
  return sum;
}

// ---- Euclid's algorithm and decimal digits ----

uint32_t division_rounds(uint32_t rounds) {
  uint32_t seed = 1;
  uint32_t sum = 0;
  while (rounds--) {
    uint32_t a = next_random(&seed);
    uint32_t b = next_random(&seed) >> 3;
    for (int32_t rest = (int32_t)a; rest != 0; rest /= (int32_t)(7 + (b & 7))) sum += (uint32_t)(rest % 10);
    while (b != 0) {
      const uint32_t remainder = a % b;
      a = b;
      b = remainder;
    }
    sum = sum * 33 + a;
  }
  return sum;
}
