// The abstract machine that instruction semantics are written over.
//
// Semantics reach state only through a machine, and compute only with its 32-bit Value type. They may branch on
// decoded fields but never on a Value: a choice that depends on data is `select` or one of the `_if`s. So the same
// templates can run code, track secrets or emit a translation. no_branch_on_data.cpp makes the compiler enforce this.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

#include "generated/protocol.h"

namespace twiddle {

constexpr uint8_t NO_REGISTER = 0xff;

// How control reached an instruction.
enum class Arrival : uint8_t { in_sequence, by_jump, by_return };

// What an instruction may ask of the rest of the chip, which answers before the next one starts.
enum class Signal : uint8_t {
  none,
  unmasked,    // An interrupt that was held back may now be free to come.
  short_loop,  // A jump to itself or to the instruction before it, which is how firmware ends or idles.
  sleep,
  wait_for_event,
  supervisor_call,
  breakpoint,
  exception_return,
  float_use,
};

template <class M>
using Value = typename M::Value;

template <class M>
concept Machine = requires(M machine, Value<M> value, typename M::Cell cell, unsigned number) {
  { machine.reg(number) } -> std::same_as<Value<M>>;
  machine.set_reg(number, value);
  // Cells are the rest of the core's state: one for each flag, holding 0 or 1, and the special registers.
  { machine.get(cell) } -> std::same_as<Value<M>>;
  machine.set(cell, value);
  { machine.load(value, number) } -> std::same_as<Value<M>>;
  machine.store(value, number, value);
  machine.jump(value, Arrival::by_jump);
  machine.jump_if(value, number);
  // The instruction may carry on after a fault: whatever it does is undone.
  machine.fault_if(value, FaultKind::none, value);
  machine.signal_if(value, Signal::none, value);
};

// Beside + - * & | ^ ~ and shifts by 0 to 31, a Value has the operations below. These are the ones for plain numbers.
// A condition is 0 for false, and anything else for true. Comparisons give 0 or 1.

constexpr uint32_t select(uint32_t condition, uint32_t if_true, uint32_t if_false) {
  return condition != 0 ? if_true : if_false;
}

constexpr uint32_t is_zero(uint32_t value) { return value == 0 ? 1 : 0; }

constexpr uint32_t is_below(uint32_t value, uint32_t bound) { return value < bound ? 1 : 0; }

constexpr uint32_t shift_right_signed(uint32_t value, uint32_t amount) {
  return static_cast<uint32_t>(static_cast<int32_t>(value) >> amount);
}

// By any amount.
constexpr uint32_t rotate_right(uint32_t value, uint32_t amount) {
  return std::rotr(value, static_cast<int>(amount % 32));
}

constexpr uint32_t leading_zeros(uint32_t value) { return std::countl_zero(value); }

constexpr uint32_t unsigned_high_product(uint32_t left, uint32_t right) { return uint64_t{left} * right >> 32; }

constexpr uint32_t signed_high_product(uint32_t left, uint32_t right) {
  return int64_t{static_cast<int32_t>(left)} * static_cast<int32_t>(right) >> 32;
}

// 0 for a divisor of 0.
constexpr uint32_t unsigned_quotient(uint32_t dividend, uint32_t divisor) {
  return divisor == 0 ? 0 : dividend / divisor;
}

// What follows is built from those, and so serves every Value.

template <class V>
constexpr V bit(V value, unsigned index) {
  return value >> index & 1U;
}

template <class V>
constexpr V bits(V value, unsigned lowest, unsigned width) {
  return value >> lowest & ~0U >> (32 - width);
}

template <class V>
constexpr V sign_extend(V value, unsigned width) {
  return shift_right_signed(value << (32 - width), 32 - width);
}

}  // namespace twiddle
