// What is known of a number beyond the bits that hold it, so that an annotation can tell that it has wrapped.
#pragma once

#include <cstdint>

namespace twiddle::checks {

// One execution of an instruction. Its position is the number of instructions before it.
struct Site {
  uint32_t address = 0;
  uint32_t position = 0;
};

// The true number is the signed one that is held, plus `excess` times 2 to the power of its width. So two wraps that
// cancel, as in Barrett's a*b - h*q, leave none.
struct Wrap {
  // The bits are the low part of something unknown, as in a product that is put together from bytes.
  static constexpr int32_t RESIDUE = INT32_MIN;

  int32_t excess = 0;
  Site site;  // Where it began.

  bool is_residue() const { return excess == RESIDUE; }
  bool has_wrapped() const { return excess != 0 && !is_residue(); }

  Wrap negated() const { return is_residue() ? *this : Wrap{.excess = -excess, .site = site}; }
};

constexpr Wrap RESIDUE{.excess = Wrap::RESIDUE, .site = {}};

// For the sum of two terms, whose held values add up to `sum`, when it is cut to `bits`.
inline Wrap wrap_of_sum(int64_t sum, unsigned bits, const Wrap& left, const Wrap& right, Site now) {
  if (left.is_residue() || right.is_residue()) return RESIDUE;
  const int64_t excess = ((sum + (int64_t{1} << (bits - 1))) >> bits) + left.excess + right.excess;
  if (excess != static_cast<int32_t>(excess)) return RESIDUE;
  if (left.excess != 0 || right.excess != 0) now = left.excess != 0 ? left.site : right.site;
  return {.excess = static_cast<int32_t>(excess), .site = now};
}

// Of a register. `top` is for any number that ends in its top bit, and `low` for one in the low 16 bits of 32.
struct Wraps {
  Wrap top;
  Wrap low;

  void clear() { top.excess = low.excess = 0; }
};

}  // namespace twiddle::checks
