// A Value that knows which of its bits are secret, and which were never given a value. A bit of a result is marked
// if changing the marked bits of the operands might change it. Where a rule is not exact, it marks too much.
#pragma once

#include "emulator/core/machine.h"

namespace twiddle::checks {

// Two masks side by side, so that logic treats both at once: the secret bits, and above them the undefined ones.
using Marks = uint64_t;

constexpr Marks SECRET = 0xffffffff;
constexpr Marks UNDEFINED = SECRET << 32;

constexpr Marks in_both(uint32_t mask) { return Marks{mask} << 32 | mask; }

// Applies a rule for one mask to each of the two. With nothing marked, every rule gives 0.
template <class Rule>
[[gnu::always_inline]] constexpr Marks for_each_mask(Marks left, Marks right, const Rule& rule) {
  if ((left | right) == 0) return 0;
  const Marks secret = rule(static_cast<uint32_t>(left), static_cast<uint32_t>(right));
  if ((left | right) <= SECRET) [[likely]] {
    return secret;
  }
  return Marks{rule(static_cast<uint32_t>(left >> 32), static_cast<uint32_t>(right >> 32))} << 32 | secret;
}

// Each mask becomes full if it has any bit.
constexpr Marks spread(Marks marks) {
  return ((marks & SECRET) != 0 ? SECRET : 0) | ((marks & UNDEFINED) != 0 ? UNDEFINED : 0);
}

struct Wraps;

class Tracked {
 public:
  constexpr Tracked(uint32_t value, Marks marks = 0, const Wraps* wraps = nullptr)
      : value(value), marks(marks), wraps(wraps) {}

  uint32_t value;
  Marks marks;
  const Wraps* wraps;  // Only a plain copy keeps these.

  // The masks, full or empty, that decide whether it is zero. One unmarked bit that is set settles the matter.
  constexpr Marks doubt() const {
    return for_each_mask(marks, 0, [&](uint32_t mask, uint32_t) { return mask != 0 && least(mask) == 0 ? ~0U : 0; });
  }

  // A carry is in doubt where the least and the greatest sum differ.
  friend constexpr Tracked operator+(Tracked a, Tracked b) {
    return {a.value + b.value, for_each_mask(a.marks, b.marks, [&](uint32_t in_a, uint32_t in_b) {
              return in_a | in_b | ((a.least(in_a) + b.least(in_b)) ^ (a.greatest(in_a) + b.greatest(in_b)));
            })};
  }

  friend constexpr Tracked operator-(Tracked a, Tracked b) {
    return {a.value - b.value, for_each_mask(a.marks, b.marks, [&](uint32_t in_a, uint32_t in_b) {
              return in_a | in_b | ((a.least(in_a) - b.greatest(in_b)) ^ (a.greatest(in_a) - b.least(in_b)));
            })};
  }

  // Everything from the lowest bit that a marked one can reach.
  friend constexpr Tracked operator*(Tracked a, Tracked b) {
    return {a.value * b.value, for_each_mask(a.marks, b.marks, [&](uint32_t in_a, uint32_t in_b) {
              const uint32_t reached = in_a * b.greatest(in_b) | in_b * a.greatest(in_a);
              return reached | (0 - reached);
            })};
  }

  friend constexpr Tracked operator&(Tracked a, Tracked b) {
    return {a.value & b.value, (a.marks & (b.marks | in_both(b.value))) | (b.marks & in_both(a.value))};
  }

  friend constexpr Tracked operator|(Tracked a, Tracked b) {
    return {a.value | b.value, (a.marks & (b.marks | in_both(~b.value))) | (b.marks & in_both(~a.value))};
  }

  friend constexpr Tracked operator^(Tracked a, Tracked b) { return {a.value ^ b.value, a.marks | b.marks}; }
  friend constexpr Tracked operator~(Tracked a) { return {~a.value, a.marks}; }

  friend constexpr Tracked operator<<(Tracked a, Tracked by) {
    return {a.value << by.value, (a.marks << by.value & in_both(~0U << by.value)) | spread(by.marks)};
  }

  friend constexpr Tracked operator>>(Tracked a, Tracked by) {
    return {a.value >> by.value, (a.marks >> by.value & in_both(~0U >> by.value)) | spread(by.marks)};
  }

  friend constexpr Tracked shift_right_signed(Tracked a, Tracked by) {
    return a.moved(by, twiddle::shift_right_signed);
  }

  friend constexpr Tracked rotate_right(Tracked a, Tracked by) { return a.moved(by, twiddle::rotate_right); }

  friend constexpr Tracked select(Tracked condition, Tracked a, Tracked b) {
    const Tracked chosen = condition.value != 0 ? a : b;
    return {chosen.value, chosen.marks | (condition.doubt() & (a.marks | b.marks | in_both(a.value ^ b.value)))};
  }

  friend constexpr Tracked is_zero(Tracked a) { return {twiddle::is_zero(a.value), a.doubt() & in_both(1)}; }

  friend constexpr Tracked is_below(Tracked a, Tracked b) {
    return {twiddle::is_below(a.value, b.value), for_each_mask(a.marks, b.marks, [&](uint32_t in_a, uint32_t in_b) {
              return twiddle::is_below(a.least(in_a), b.greatest(in_b)) ^
                     twiddle::is_below(a.greatest(in_a), b.least(in_b));
            })};
  }

  // Nothing below an unmarked bit that is set can matter.
  friend constexpr Tracked leading_zeros(Tracked a) {
    return {twiddle::leading_zeros(a.value), for_each_mask(a.marks, 0, [&](uint32_t mask, uint32_t) {
              return twiddle::leading_zeros(a.least(mask)) == twiddle::leading_zeros(a.greatest(mask)) ? 0 : 0x3fU;
            })};
  }

  friend constexpr Tracked unsigned_high_product(Tracked a, Tracked b) {
    return {twiddle::unsigned_high_product(a.value, b.value), spread(a.marks | b.marks)};
  }

  friend constexpr Tracked signed_high_product(Tracked a, Tracked b) {
    return {twiddle::signed_high_product(a.value, b.value), spread(a.marks | b.marks)};
  }

  friend constexpr Tracked unsigned_quotient(Tracked a, Tracked b) {
    return {twiddle::unsigned_quotient(a.value, b.value), spread(a.marks | b.marks)};
  }

 private:
  constexpr uint32_t least(uint32_t mask) const { return value & ~mask; }
  constexpr uint32_t greatest(uint32_t mask) const { return value | mask; }

  // The marks go where the bits do.
  template <class Move>
  constexpr Tracked moved(Tracked by, const Move& move) const {
    const Marks both = Marks{move(marks >> 32, by.value)} << 32 | move(static_cast<uint32_t>(marks), by.value);
    return {move(value, by.value), both | spread(by.marks)};
  }
};

}  // namespace twiddle::checks
