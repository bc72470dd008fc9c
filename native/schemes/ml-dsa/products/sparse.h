// Products with the challenge by additions alone. `sparse` is for s1 and s2, and `sparse_wide`, on AVR, for t0.
//
// Write out a polynomial's coefficients, then their negatives, then themselves again. As x^256 = -1, its product with
// any x^p or -x^p is 256 neighbours in that table: a window. c has only tau such terms, so the product with c is the
// sum of tau windows. Where they start depends on c, which is public, and on nothing else.

#include "../parameters.h"

#define OF_LEVEL(name) JOIN(JOIN(ml_dsa, LEVEL), name)

// Where each window starts, in bytes.
INLINE void find_windows(uint16_t starts[TAU], const polynomial c, unsigned entry_bytes) {
  for (unsigned p = 0; p != N; p++) {
    const int8_t sign = c[p];
    if (sign != 0) *starts++ = ((sign > 0 ? 2 * N : N) - p) * entry_bytes;
  }
}

// The kernels take each coefficient raised by the most that it can be, which is `size`.
#define SPARSE_METHOD(name, entry, entries, size, sum_windows)                                                      \
  void sum_windows(polynomial product, const entry table[entries], const uint16_t starts[TAU]);                     \
  struct name##_challenge {                                                                                         \
    uint16_t starts[TAU];                                                                                           \
  };                                                                                                                \
  struct name##_factor {                                                                                            \
    entry table[entries];                                                                                           \
  };                                                                                                                \
  static inline void name##_prepare_challenge(struct name##_challenge* challenge, const polynomial c) {             \
    find_windows(challenge->starts, c, sizeof(entry));                                                              \
  }                                                                                                                 \
  NOT_INLINE __attribute__((unused)) void name##_prepare_factor(struct name##_factor* factor, const polynomial a) { \
    WRITE_TABLE(factor->table, a, entry, size);                                                                     \
  }                                                                                                                 \
  static inline void name##_multiply(polynomial product, const struct name##_challenge* challenge,                  \
                                     const struct name##_factor* factor) {                                          \
    REGION(basemul, sum_windows(product, factor->table, challenge->starts));                                        \
  }

#ifdef __AVR__
#define WRITE_TABLE(table, a, entry, size) \
  for (unsigned i = 0; i != N; i++) {      \
    const entry raised = a[i] + size;      \
    table[i] = table[2 * N + i] = raised;  \
    table[N + i] = 2 * size - raised;      \
  }

SPARSE_METHOD(sparse, uint8_t, 3 * N, ETA, OF_LEVEL(sum_windows))
SPARSE_METHOD(sparse_wide, uint16_t, 3 * N, (1 << (T0_BITS - 1)), OF_LEVEL(sum_wide_windows))
#else
// A word holds four entries of the table, 64 apart, so a window is 64 words. The word 64 places on has lost the lowest
// of them, and gained its negative at the top.
#define WRITE_TABLE(table, a, entry, size)                                                   \
  for (unsigned i = 0; i != N / 4; i++) {                                                    \
    uint32_t word = 0x01010101 * size;                                                       \
    UNROLLED(j, 4, word += (uint32_t)a[i + N / 4 * j] << 8 * j);                             \
    UNROLLED(j, 9, table[i + N / 4 * j] = word; word = word >> 8 | (2 * size - word) << 24); \
  }

SPARSE_METHOD(sparse, uint32_t, 2 * N + N / 4, ETA, OF_LEVEL(sum_windows))
#endif
