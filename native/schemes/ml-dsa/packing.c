// A signed coefficient is stored as its distance below the largest that it can be.

#include "packing.h"

#define T0_MOST (1 << (T0_BITS - 1))

REPLACEABLE void ml_dsa_pack_secret(uint8_t* restrict bytes, const polynomial s) {
#if defined(TUNED) && !defined(__AVR__)
  // Every field is in range, so none needs a mask, and each takes one subtraction with a shifted operand.
  for (const int32_t* end = s + N; s != end; s += 8, bytes += SECRET_BITS) {
    uint32_t word = 0;
    UNROLLED(j, 8, word += (uint32_t)ETA << SECRET_BITS * j);
    UNROLLED(j, 8, word -= (uint32_t)s[j] << SECRET_BITS * j);
    memcpy(bytes, &word, SECRET_BITS);
  }
#else
  PACK(bytes, SECRET_BITS, ETA - s[i]);
#endif
}

REPLACEABLE void ml_dsa_unpack_secret(int32_t s[restrict N], const uint8_t* bytes) {
  UNPACK(bytes, SECRET_BITS, N, s[i] = ETA - (int32_t)field);
}

INLINE unsigned t1_of(uint32_t raised) { return opaque_16(raised >> 8) >> (T0_BITS - 8); }

// t + 2^12 - 1 is t1 * 2^13 + (t0 + 2^12 - 1), and the complement of its low bits is 2^12 - t0.
#ifdef TUNED
// So many fields fill whole words at any width.
#define T_GROUP WORD_BITS

REPLACEABLE void ml_dsa_add_and_pack_t(uint8_t* restrict t1_bytes, uint8_t* restrict t0_bytes,
                                       const int32_t w[restrict N], const uint8_t* restrict s2_bytes) {
  for (const int32_t* end = w + N; w != end; w += T_GROUP) {
    unsigned t1_pending = 0, t0_pending = 0;
    UNROLLED(j, T_GROUP, {
      const int32_t t = w[j] + ETA - (int32_t)get_field(s2_bytes, SECRET_BITS, j);
      const uint32_t raised = canonical_after_inverse(t) + T0_MOST - 1;
      t1_pending = put_field(t1_bytes, T1_BITS, j, t1_pending, t1_of(raised));
      t0_pending = put_field(t0_bytes, T0_BITS, j, t0_pending, ~raised);
    });
    s2_bytes += T_GROUP / 8 * SECRET_BITS;
    t1_bytes += T_GROUP / 8 * T1_BITS;
    t0_bytes += T_GROUP / 8 * T0_BITS;
  }
}
#else
REPLACEABLE void ml_dsa_pack_t(uint8_t* restrict t1_bytes, uint8_t* restrict t0_bytes, polynomial t) {
  for (unsigned i = 0; i != N; i++) t[i] = canonical(t[i]) + T0_MOST - 1;
  PACK(t1_bytes, T1_BITS, t1_of(t[i]));
  PACK(t0_bytes, T0_BITS, ~t[i]);
}
#endif

REPLACEABLE void ml_dsa_unpack_t0(int32_t t0[restrict N], const uint8_t* bytes) {
  UNPACK(bytes, T0_BITS, N, t0[i] = T0_MOST - (int32_t)field);
}

REPLACEABLE void ml_dsa_unpack_minus_t1(int32_t minus_t1[restrict N], const uint8_t* bytes) {
  UNPACK(bytes, T1_BITS, N, minus_t1[i] = -((int32_t)field << T0_BITS));
}

// A field must fit an int, so on AVR each of z's is two of half the width.
#if UNSIGNED_BITS < Z_BITS
#define HALF_BITS (Z_BITS / 2)

INLINE uint32_t get_z(const uint8_t* bytes, unsigned index) {
  const uint16_t high = get_field(bytes, HALF_BITS, 2 * index + 1) << (HALF_BITS - 8);
  return (uint32_t)opaque_16(high) << 8 | get_field(bytes, HALF_BITS, 2 * index);
}

INLINE unsigned put_z(uint8_t* bytes, unsigned index, unsigned pending, uint32_t value) {
  pending = put_field(bytes, HALF_BITS, 2 * index, pending, value);
  return put_field(bytes, HALF_BITS, 2 * index + 1, pending, opaque_16(value >> 8) >> (HALF_BITS - 8));
}
#else
INLINE uint32_t get_z(const uint8_t* bytes, unsigned index) { return get_field(bytes, Z_BITS, index); }

INLINE unsigned put_z(uint8_t* bytes, unsigned index, unsigned pending, uint32_t value) {
  return put_field(bytes, Z_BITS, index, pending, value);
}
#endif

#define Z_GROUP GROUP(Z_BITS)

REPLACEABLE void ml_dsa_pack_z(uint8_t* restrict bytes, const polynomial z) {
  for (const int32_t* end = z + N; z != end; z += Z_GROUP, bytes += Z_GROUP * Z_BITS / 8) {
    unsigned pending = 0;
    UNROLLED(j, Z_GROUP, pending = put_z(bytes, j, pending, GAMMA1 - z[j]));
  }
}

REPLACEABLE void ml_dsa_unpack_z(int32_t* restrict z, const uint8_t* bytes, unsigned count) {
  for (const int32_t* end = z + count; z != end; z += Z_GROUP, bytes += Z_GROUP * Z_BITS / 8) {
    UNROLLED(j, Z_GROUP, z[j] = GAMMA1 - get_z(bytes, j));
  }
}

REPLACEABLE void ml_dsa_pack_w1(uint8_t* restrict bytes, const polynomial w1) { PACK(bytes, W1_BITS, w1[i]); }

void ml_dsa_pack_hints(uint8_t bytes[OMEGA + K], const uint8_t bits[K * N / 8]) {
  memset(bytes, 0, OMEGA);
  uint8_t total = 0;
  for (unsigned row = 0; row != K; row++) {
    for (unsigned first = 0; first != N; first += 8) {
      for (uint8_t left = *bits++, position = first; left != 0; left >>= 1, position++) {
        if (left & 1) bytes[total++] = position;
      }
    }
    bytes[OMEGA + row] = total;
  }
}

bool ml_dsa_hints_are_canonical(const uint8_t bytes[OMEGA + K]) {
  uint8_t first = 0;
  for (unsigned row = 0; row != K; row++) {
    const uint8_t total = bytes[OMEGA + row];
    if (total < first || total > OMEGA) return false;
    for (unsigned i = first + 1; i < total; i++) {
      if (bytes[i] <= bytes[i - 1]) return false;
    }
    first = total;
  }
  for (unsigned i = first; i != OMEGA; i++) {
    if (bytes[i] != 0) return false;
  }
  return true;
}
