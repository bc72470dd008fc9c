// The DSP extension's additions, saturations and packing, mostly on the bytes or halfwords of a register at once.
#pragma once

#include "emulator/thumb/semantics/bit_fields.h"

namespace twiddle::thumb {

// A word whose lanes of `width` bits are the low bits of `lane(index)`.
template <class V, class Lane>
V joined(unsigned width, const Lane& lane) {
  V word = 0U;
  for (unsigned index = 0; index < 32 / width; index++) word = word | bits<V>(lane(index), 0, width) << width * index;
  return word;
}

// Writes `finish(sum, index)` to each lane of rd. The lane's sum or difference is exact, as a signed word.
template <ThumbMachine M, class Finish>
void add_lanes(M& machine, const Instruction& op, const Finish& finish) {
  const unsigned width = 8 * op.bytes;
  const auto n = machine.reg(op.rn);
  const auto m = rotate_right(machine.reg(op.rm), 16U * op.m_top);
  const auto lane = [&](unsigned index) {
    const auto left = extended(op, n >> width * index, width);
    const auto right = extended(op, m >> width * index, width);
    return finish(bit<unsigned>(op.subtracts, index) != 0 ? left - right : left + right, index);
  };
  machine.set_reg(op.rd, joined<Value<M>>(width, lane));
}

// The GE flags of a lane's bytes say that an unsigned sum carried, or that any other result is not negative.
template <ThumbMachine M>
void lanes_wrapping(M& machine, const Instruction& op) {
  Value<M> flags = 0U;
  add_lanes(machine, op, [&](Value<M> sum, unsigned index) {
    const bool may_carry = op.is_signed == 0 && bit<unsigned>(op.subtracts, index) == 0;
    const auto is_set = may_carry ? bit(sum, 8 * op.bytes) : bit(~sum, 31);
    flags = flags | select(is_set, ((1U << op.bytes) - 1) << op.bytes * index, 0U);
    return sum;
  });
  machine.set(Cell::ge, flags);
}

// Unlike the other saturations, these leave the Q flag alone.
template <ThumbMachine M>
void lanes_saturating(M& machine, const Instruction& op) {
  add_lanes(machine, op, [&](Value<M> sum, unsigned /*index*/) { return clamped(op, sum, 8 * op.bytes); });
}

template <ThumbMachine M>
void lanes_halving(M& machine, const Instruction& op) {
  add_lanes(machine, op, [](Value<M> sum, unsigned /*index*/) { return sum >> 1U; });
}

// Unlike a mask, a choice tells the checkers that a flag does not matter between equal bytes. newlib's strlen needs
// that.
template <ThumbMachine M>
void select_bytes(M& machine, const Instruction& op) {
  const auto n = machine.reg(op.rn);
  const auto m = machine.reg(op.rm);
  const auto lane = [&](unsigned index) { return select(bit(machine.get(Cell::ge), index), n, m) >> 8 * index; };
  machine.set_reg(op.rd, joined<Value<M>>(8, lane));
}

template <ThumbMachine M>
void saturate_lanes(M& machine, const Instruction& op) {
  const auto n = machine.reg(op.rn);
  const auto lane = [&](unsigned index) { return saturated(machine, op, sign_extend(n >> 16 * index, 16)); };
  machine.set_reg(op.rd, joined<Value<M>>(16, lane));
}

template <ThumbMachine M>
void extend_lanes(M& machine, const Instruction& op) {
  const auto n = reg_or_zero(machine, op.rn);
  const auto m = rotate_right(machine.reg(op.rm), op.amount);
  const auto lane = [&](unsigned index) { return (n >> 16 * index) + extended(op, m >> 16 * index, 8); };
  machine.set_reg(op.rd, joined<Value<M>>(16, lane));
}

template <ThumbMachine M>
void pack(M& machine, const Instruction& op) {
  const uint32_t from_n = 0xffffU << 16 * op.n_top;
  machine.set_reg(op.rd, (machine.reg(op.rn) & from_n) | (second_operand(machine, op) & ~from_n));
}

template <ThumbMachine M>
void sum_differences(M& machine, const Instruction& op) {
  auto sum = reg_or_zero(machine, op.ra);
  for (unsigned lowest = 0; lowest < 32; lowest += 8) {
    const auto difference = bits(machine.reg(op.rn), lowest, 8) - bits(machine.reg(op.rm), lowest, 8);
    sum = sum + select(bit(difference, 31), 0U - difference, difference);
  }
  machine.set_reg(op.rd, sum);
}

// A sum that overflows has left the side of zero that `left` is on.
template <ThumbMachine M>
Value<M> saturated_sum(M& machine, Value<M> left, Value<M> right, uint32_t carry) {
  const auto sum = left + right + carry;
  const auto overflows = signed_overflow(left, right, sum);
  note_saturation(machine, overflows);
  return select(overflows, bit(left, 31) + 0x7fffffffU, sum);
}

template <ThumbMachine M>
void saturating_sum(M& machine, const Instruction& op) {
  auto n = machine.reg(op.rn);
  if (op.doubles != 0) n = saturated_sum(machine, n, n, 0);
  machine.set_reg(op.rd, saturated_sum(machine, machine.reg(op.rm), op.subtracts != 0 ? ~n : n, op.subtracts));
}

}  // namespace twiddle::thumb
