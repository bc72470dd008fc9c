// Blackman and Vigna's xoroshiro128+, seeded and drawn from as pure-rand does it, so that fills equal Node's.
#pragma once

#include <bit>
#include <cstdint>

namespace twiddle {

class RandomStream {
 public:
  explicit RandomStream(uint32_t seed) : first_(~uint64_t{seed}), second_(uint64_t{seed} << 32) {}

  uint32_t next() {
    const uint64_t sum = first_ + second_;
    const uint64_t mixed = first_ ^ second_;
    first_ = std::rotl(first_, 24) ^ mixed ^ (mixed << 16);
    second_ = std::rotl(mixed, 37);
    return static_cast<uint32_t>(sum);
  }

  // Uniform, by rejection. `count` is at most 2^32.
  uint32_t below(uint64_t count) {
    const uint64_t limit = (uint64_t{1} << 32) / count * count;
    for (;;) {
      const uint32_t drawn = next() ^ 0x80000000;
      if (drawn < limit) return drawn % count;
    }
  }

  // Skips 2^64 numbers. The constants are the coefficients of x^(2^64) modulo the generator's polynomial.
  void jump() {
    uint64_t first = 0;
    uint64_t second = 0;
    for (const uint64_t coefficients : {0xdf900294d8f554a5, 0x170865df4b3201fcUL}) {
      for (int bit = 0; bit < 64; bit++, next()) {
        if ((coefficients >> bit & 1) == 0) continue;
        first ^= first_;
        second ^= second_;
      }
    }
    first_ = first;
    second_ = second;
  }

 private:
  uint64_t first_;
  uint64_t second_;
};

}  // namespace twiddle
