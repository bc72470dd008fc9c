/* What compilers turn into tables, helper calls and stack traffic. Each function gives the same result on every target,
 * whatever the width of its int. */
#include <stdint.h>

#define NOINLINE __attribute__((noinline))

/* A dense switch, which becomes a jump table. */
static NOINLINE uint32_t operate(uint8_t operation, uint32_t x) {
  switch (operation) {
    case 0:
      return x + 3329;
    case 1:
      return x ^ x >> 7;
    case 2:
      return x * 40503u;
    case 3:
      return ~x;
    case 4:
      return x << 9 | x >> 23;
    case 5:
      return x - 8380417;
    case 6:
      return x | 0x10001;
    case 7:
      return x ^ x << 13;
    case 8:
      return -x;
    case 9:
      return x + (x >> 16);
    case 10:
      return x * x + 1;
    default:
      return x + operation;
  }
}

uint32_t jump_table(uint32_t x) {
  for (uint8_t step = 0; step < 39; step++) x = operate(step % 13, x);
  return x;
}

uint32_t divide(int32_t a, int32_t b) {
  uint32_t sum = (uint32_t)(a / b) * 31 + (uint32_t)(a % b);
  sum = sum * 31 + (uint32_t)a / (uint32_t)b + (uint32_t)a % 3329;
  return sum * 31 + (uint32_t)((int16_t)a / (int16_t)b) + (uint32_t)(a / 16) + (uint8_t)a % (uint8_t)b;
}

uint64_t wide(uint64_t a, int64_t b, uint8_t shift) {
  uint64_t sum = a * (uint64_t)b + a / (uint64_t)(b | 1) + a % 8380417;
  sum ^= (uint64_t)((int64_t)a / b) + (uint64_t)(b >> shift) + (a << shift) + (a >> shift);
  return sum + ((int64_t)a < b);
}

/* More than either convention has registers for, with gaps for alignment. */
int64_t many(int8_t a, uint64_t b, uint16_t c, int32_t d, int64_t e, uint8_t f, int16_t g, uint64_t h, uint32_t i) {
  const int64_t all[] = {a, (int64_t)b, c, d, e, f, g, (int64_t)h, i};
  uint64_t sum = 0;
  for (uint8_t index = 0; index < 9; index++) sum = sum * 1000003 + (uint64_t)all[index];
  return (int64_t)sum;
}

struct record {
  uint32_t words[24];
  const char* text;
  uint32_t (*mix)(uint32_t);
};

uint32_t counter = 41;
struct record initial = {{2, 3, 5, 7, [23] = 11}, "twiddle", jump_table};
static uint32_t history[8];
static const int16_t roots[] = {-1044, -758, -359, -1517, 1493, 1422, 287, 202};

static NOINLINE uint32_t digest(struct record* record) {
  uint32_t sum = record->mix(++counter);
  for (uint8_t index = 0; index < 24; index++) sum = sum * 33 + record->words[index]++;
  for (const char* next = record->text; *next; next++) sum = sum * 33 + (uint8_t)*next;
  return sum;
}

/* Initialised, zeroed and constant data, pointers among them, and a structure copied. */
uint32_t data(uint8_t index) {
  struct record copy = initial;
  history[index & 7] += (uint32_t)roots[index & 7];
  return digest(&copy) + digest(&initial) + history[index & 7] + history[(index + 1) & 7];
}
