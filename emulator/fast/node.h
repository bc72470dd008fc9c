// The few operations that a block of guest code is reduced to. The interpreter runs them, and the translator writes
// them out as WebAssembly.
#pragma once

#include <bit>

#include "emulator/core/machine.h"

namespace twiddle::fast {

// The arithmetic on operands a, b and c: a name, how many of them it has, and its value.
#define TWIDDLE_FOR_EACH_ARITHMETIC(X)                              \
  X(add, 2, a + b)                                                  \
  X(subtract, 2, a - b)                                             \
  X(multiply, 2, (a * b))                                           \
  X(divide, 2, a / b)                                               \
  X(bit_and, 2, (a & b))                                            \
  X(bit_or, 2, a | b)                                               \
  X(bit_xor, 2, a ^ b)                                              \
  X(shift_left, 2, a << b % 32)                                     \
  X(shift_right, 2, a >> b % 32)                                    \
  X(shift_right_signed, 2, twiddle::shift_right_signed(a, b % 32))  \
  X(rotate_right, 2, twiddle::rotate_right(a, b))                   \
  X(is_below, 2, twiddle::is_below(a, b))                           \
  X(unsigned_high_product, 2, twiddle::unsigned_high_product(a, b)) \
  X(signed_high_product, 2, twiddle::signed_high_product(a, b))     \
  X(is_zero, 1, twiddle::is_zero(a))                                \
  X(leading_zeros, 1, twiddle::leading_zeros(a))                    \
  X(select, 3, twiddle::select(c, a, b))                            \
  /* Only the interpreter has these three, and the splits below. */ \
  X(shift_and_mask, 3, (a >> b % 32 & c))                           \
  X(add_and_mask, 3, ((a + b) & c))                                 \
  X(shift_and_join, 3, a << b % 32 | c)

// Addresses here are the emulator's own, not the guest's.
enum class Op : uint8_t {
#define TWIDDLE_NAME(name, operands, value) name,
  TWIDDLE_FOR_EACH_ARITHMETIC(TWIDDLE_NAME)
#undef TWIDDLE_NAME
      constant,  // The immediate.
  get,           // What the word of the core's state at the immediate held when the block began.
  load8,         // From a + immediate.
  load16,
  load32,
  low_part,   // Of the split a.
  high_part,  // The carry, the borrow or the high byte.
  split_sum,  // a + b + c
  split_difference,
  split_product,
  // The rest give no value.
  set,     // Puts a in the word of the core's state at the immediate. A block does this once for each word, at most.
  store8,  // b, at a + immediate.
  store16,
  store32,
  guard,        // Abandons the block unless a is 0.
  guard_range,  // Abandons the block unless a lies from b to b + c.
};

constexpr bool is_arithmetic(Op op) { return op < Op::constant; }
constexpr bool is_load(Op op) { return op >= Op::load8 && op <= Op::load32; }
constexpr bool is_part(Op op) { return op == Op::low_part || op == Op::high_part; }
constexpr bool is_effect(Op op) { return op >= Op::set; }

// `first` is load8 or store8.
constexpr Op sized(Op first, unsigned bytes) { return static_cast<Op>(static_cast<unsigned>(first) + bytes / 2); }

constexpr unsigned operand_count(Op op) {
  switch (op) {
#define TWIDDLE_COUNT(name, operands, value) \
  case Op::name:                             \
    return operands;
    TWIDDLE_FOR_EACH_ARITHMETIC(TWIDDLE_COUNT)  // NOLINT(bugprone-branch-clone)
#undef TWIDDLE_COUNT
    case Op::constant:
    case Op::get:
      return 0;
    case Op::store8:
    case Op::store16:
    case Op::store32:
      return 2;
    case Op::split_sum:
    case Op::split_difference:
    case Op::split_product:
    case Op::guard_range:
      return 3;
    default:
      return 1;
  }
}

constexpr uint32_t evaluate(Op op, uint32_t a, uint32_t b, uint32_t c) {
  switch (op) {
#define TWIDDLE_VALUE(name, operands, value) \
  case Op::name:                             \
    return value;
    TWIDDLE_FOR_EACH_ARITHMETIC(TWIDDLE_VALUE)
#undef TWIDDLE_VALUE
    default:
      return 0;
  }
}

// A place in a block's list of nodes. The first node is the constant 0, which also stands for unused operands.
using NodeIndex = uint16_t;

struct Node {
  Op op = Op::constant;
  bool is_flag = false;  // For get and set: the word holds 0 or 1, and is seldom read before it is next set.
  NodeIndex a = 0;
  NodeIndex b = 0;
  NodeIndex c = 0;
  uint32_t immediate = 0;

  bool operator==(const Node&) const = default;
};

// A bit for each flag of the core. They lie side by side in its state, so their addresses tell them apart.
using Flags = uint64_t;
constexpr Flags ALL_FLAGS = ~Flags{0};
constexpr Flags flag_of(const Node& node) { return node.is_flag ? Flags{1} << node.immediate / 4 % 64 : 0; }

// Translated code shares the emulator's 32-bit memory, so a pointer is a number like any other.
inline uint32_t address_of(const void* pointer) { return std::bit_cast<uint32_t>(pointer); }

template <class Item>
Item* pointer_to(uint32_t address) {
  return std::bit_cast<Item*>(address);
}

}  // namespace twiddle::fast
