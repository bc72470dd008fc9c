// Extension, bit fields, saturation and reversal.
#pragma once

#include "emulator/thumb/semantics/operands.h"

namespace twiddle::thumb {

// The low `width` bits, as a signed or an unsigned number.
template <class V>
V extended(const Instruction& op, V value, unsigned width) {
  return op.is_signed != 0 ? sign_extend(value, width) : bits(value, 0, width);
}

template <ThumbMachine M>
void extend(M& machine, const Instruction& op) {
  const auto value = extended(op, rotate_right(machine.reg(op.rm), op.amount), 8 * op.bytes);
  machine.set_reg(op.rd, reg_or_zero(machine, op.rn) + value);
}

template <ThumbMachine M>
void extract(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, extended(op, machine.reg(op.rn) >> op.lsb, op.width));
}

// BFC is BFI with no source.
template <ThumbMachine M>
void insert(M& machine, const Instruction& op) {
  const uint32_t field = (~0U >> (31 - op.msb)) & (~0U << op.lsb);
  const auto source = reg_or_zero(machine, op.rn);
  machine.set_reg(op.rd, (machine.reg(op.rd) & ~field) | (source << op.lsb & field));
}

// SignedSat and UnsignedSat. The input is signed for both.
template <class V>
V clamped(const Instruction& op, V value, unsigned width) {
  const uint32_t highest = (1U << (width - op.is_signed)) - 1;
  const uint32_t lowest = op.is_signed != 0 ? ~highest : 0;
  return select(is_below(highest - lowest, value - lowest), select(bit(value, 31), lowest, highest), value);
}

template <ThumbMachine M>
Value<M> saturated(M& machine, const Instruction& op, Value<M> value) {
  const auto result = clamped(op, value, op.width);
  note_saturation(machine, is_zero(result ^ value) ^ 1U);
  return result;
}

template <ThumbMachine M>
void saturate(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, saturated(machine, op, shifted<Value<M>>(op.shift, machine.reg(op.rn), op.amount)));
}

// Swaps each group of `width` bits with its neighbour.
template <class V>
V swap_groups(V value, unsigned width) {
  const uint32_t low_groups = ~0U / ((1U << width) + 1);
  return (value & low_groups) << width | (value >> width & low_groups);
}

template <ThumbMachine M>
void rev16(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, swap_groups(machine.reg(op.rm), 8));
}

template <ThumbMachine M>
void revsh(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, sign_extend(swap_groups(machine.reg(op.rm), 8), 16));
}

template <ThumbMachine M>
void rev(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, swap_groups(swap_groups(machine.reg(op.rm), 8), 16));
}

template <ThumbMachine M>
void rbit(M& machine, const Instruction& op) {
  auto value = machine.reg(op.rm);
  for (unsigned width = 1; width < 32; width *= 2) value = swap_groups(value, width);
  machine.set_reg(op.rd, value);
}

template <ThumbMachine M>
void clz(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, leading_zeros(machine.reg(op.rm)));
}

}  // namespace twiddle::thumb
