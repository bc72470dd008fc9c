// The DSP extension's multiplications.
#pragma once

#include "emulator/thumb/semantics/arithmetic.h"

namespace twiddle::thumb {

template <class V>
Long<V> widened(V value) {
  return {shift_right_signed(value, 31U), value};
}

template <ThumbMachine M>
Value<M> signed_half(M& machine, unsigned number, unsigned is_top) {
  return sign_extend(machine.reg(number) >> 16 * is_top, 16);
}

// Adds `product` to rd_hi:rd_lo, or else to ra if there is one. A result too large for rd wraps round and sets Q.
template <ThumbMachine M>
void accumulate(M& machine, const Instruction& op, Long<Value<M>> product) {
  if (op.rd == NO_REGISTER) return write_long(machine, op, read_long(machine, op) + product);
  const auto sum = product + widened(reg_or_zero(machine, op.ra));
  note_saturation(machine, is_zero(sum.high + bit(sum.low, 31)) ^ 1U);
  machine.set_reg(op.rd, sum.low);
}

template <ThumbMachine M>
void multiply_halves(M& machine, const Instruction& op) {
  accumulate(machine, op, widened(signed_half(machine, op.rn, op.n_top) * signed_half(machine, op.rm, op.m_top)));
}

template <ThumbMachine M>
void multiply_word_by_half(M& machine, const Instruction& op) {
  const auto scaled_half = signed_half(machine, op.rm, op.m_top) << 16U;
  accumulate(machine, op, widened(signed_high_product(machine.reg(op.rn), scaled_half)));
}

template <ThumbMachine M>
void multiply_dual(M& machine, const Instruction& op) {
  const auto bottom = signed_half(machine, op.rn, 0) * signed_half(machine, op.rm, op.m_top);
  const auto top = signed_half(machine, op.rn, 1) * signed_half(machine, op.rm, op.m_top ^ 1U);
  accumulate(machine, op, widened(bottom) + widened(op.subtracts != 0 ? 0U - top : top));
}

template <ThumbMachine M>
void multiply_high(M& machine, const Instruction& op) {
  using Pair = Long<Value<M>>;
  const auto n = machine.reg(op.rn);
  const auto m = machine.reg(op.rm);
  Pair product{signed_high_product(n, m), n * m};
  if (op.subtracts != 0) product = Pair{~product.high, ~product.low} + Pair{0U, 1U};
  machine.set_reg(op.rd, (product + Pair{reg_or_zero(machine, op.ra), uint32_t{op.rounds} << 31}).high);
}

template <ThumbMachine M>
void umaal(M& machine, const Instruction& op) {
  using Pair = Long<Value<M>>;
  add_long_product(machine, op, Pair{0U, machine.reg(op.rd_lo)} + Pair{0U, machine.reg(op.rd_hi)});
}

}  // namespace twiddle::thumb
