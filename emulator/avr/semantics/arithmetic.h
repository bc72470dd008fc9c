// Arithmetic, logic, shifts and moves between registers.
#pragma once

#include <utility>

#include "emulator/avr/semantics/operands.h"

namespace twiddle::avr {

template <AvrMachine M>
void add_with_carry(M& machine, const Instruction& op, Value<M> carry) {
  const auto left = machine.reg(op.rd);
  const auto right = machine.reg(op.rr);
  const auto sum = left + right + carry;
  machine.set(Cell::c, bit(sum, 8));
  machine.set(Cell::h, bit(left ^ right ^ sum, 4));
  write_result(machine, op, bits(sum, 0, 8), bit((left ^ sum) & (right ^ sum), 7));
}

template <AvrMachine M>
void add(M& machine, const Instruction& op) {
  add_with_carry(machine, op, 0U);
}

template <AvrMachine M>
void adc(M& machine, const Instruction& op) {
  add_with_carry(machine, op, machine.get(Cell::c));
}

// For operations in which a register cancels itself out. `sbc r0, r0` and `eor r1, r1` do not depend on the register,
// so they do not read it.
template <AvrMachine M>
std::pair<Value<M>, Value<M>> cancelling_operands(M& machine, const Instruction& op) {
  if (op.rd == op.rr) return {0U, 0U};
  return {machine.reg(op.rd), second_operand(machine, op)};
}

// Sets the flags and returns the difference. In a chain, Z stays set only if every byte so far was zero.
template <AvrMachine M>
Value<M> subtract(M& machine, const std::pair<Value<M>, Value<M>>& operands, bool is_chained) {
  const auto& [left, right] = operands;
  const auto difference = is_chained ? left - right - machine.get(Cell::c) : left - right;
  const auto result = bits(difference, 0, 8);
  machine.set(Cell::c, bit(difference, 8));
  machine.set(Cell::h, bit(left ^ right ^ difference, 4));
  machine.set(Cell::z, is_chained ? is_zero(result) & machine.get(Cell::z) : is_zero(result));
  set_signs(machine, bit(result, 7), bit((left ^ right) & (left ^ difference), 7));
  return result;
}

template <AvrMachine M>
void sub(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, subtract(machine, cancelling_operands(machine, op), false));
}

template <AvrMachine M>
void sbc(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, subtract(machine, cancelling_operands(machine, op), true));
}

template <AvrMachine M>
void cp(M& machine, const Instruction& op) {
  subtract(machine, cancelling_operands(machine, op), false);
}

template <AvrMachine M>
void cpc(M& machine, const Instruction& op) {
  subtract(machine, cancelling_operands(machine, op), true);
}

template <AvrMachine M>
void neg(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, subtract(machine, {0U, machine.reg(op.rd)}, false));
}

template <AvrMachine M>
void inc(M& machine, const Instruction& op) {
  const auto result = bits(machine.reg(op.rd) + 1U, 0, 8);
  write_result(machine, op, result, is_zero(result ^ 0x80U));
}

template <AvrMachine M>
void dec(M& machine, const Instruction& op) {
  const auto result = bits(machine.reg(op.rd) - 1U, 0, 8);
  write_result(machine, op, result, is_zero(result ^ 0x7fU));
}

// `result` has its carry or borrow in bit 16.
template <AvrMachine M>
void write_word_result(M& machine, const Instruction& op, Value<M> result, Value<M> overflows) {
  machine.set(Cell::c, bit(result, 16));
  machine.set(Cell::z, is_zero(bits(result, 0, 16)));
  set_signs(machine, bit(result, 15), overflows);
  write_pair(machine, op.rd, result);
}

template <AvrMachine M>
void adiw(M& machine, const Instruction& op) {
  const auto word = read_pair(machine, op.rd);
  write_word_result(machine, op, word + op.imm, bit(~word & (word + op.imm), 15));
}

template <AvrMachine M>
void sbiw(M& machine, const Instruction& op) {
  const auto word = read_pair(machine, op.rd);
  write_word_result(machine, op, word - op.imm, bit(word & ~(word - op.imm), 15));
}

template <AvrMachine M>
void bitwise_and(M& machine, const Instruction& op) {
  write_result(machine, op, machine.reg(op.rd) & second_operand(machine, op), 0U);
}

template <AvrMachine M>
void bitwise_or(M& machine, const Instruction& op) {
  write_result(machine, op, machine.reg(op.rd) | second_operand(machine, op), 0U);
}

template <AvrMachine M>
void eor(M& machine, const Instruction& op) {
  const auto [left, right] = cancelling_operands(machine, op);
  write_result(machine, op, left ^ right, 0U);
}

template <AvrMachine M>
void com(M& machine, const Instruction& op) {
  machine.set(Cell::c, 1U);
  write_result(machine, op, machine.reg(op.rd) ^ 0xffU, 0U);
}

template <AvrMachine M>
void shift_right(M& machine, const Instruction& op, Value<M> top_bit) {
  const auto value = machine.reg(op.rd);
  machine.set(Cell::c, bit(value, 0));
  write_result(machine, op, top_bit << 7U | value >> 1U, top_bit ^ bit(value, 0));
}

template <AvrMachine M>
void asr(M& machine, const Instruction& op) {
  shift_right(machine, op, bit(machine.reg(op.rd), 7));
}

template <AvrMachine M>
void lsr(M& machine, const Instruction& op) {
  shift_right(machine, op, 0U);
}

template <AvrMachine M>
void ror(M& machine, const Instruction& op) {
  shift_right(machine, op, machine.get(Cell::c));
}

template <AvrMachine M>
void swap(M& machine, const Instruction& op) {
  const auto value = machine.reg(op.rd);
  machine.set_reg(op.rd, bits(value, 0, 4) << 4U | value >> 4U);
}

template <AvrMachine M>
void bst(M& machine, const Instruction& op) {
  machine.set(Cell::t, bit(machine.reg(op.rd), op.bit));
}

template <AvrMachine M>
void bld(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, (machine.reg(op.rd) & ~(1U << op.bit)) | machine.get(Cell::t) << op.bit);
}

template <AvrMachine M>
void mov(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, second_operand(machine, op));
}

template <AvrMachine M>
void movw(M& machine, const Instruction& op) {
  write_pair(machine, op.rd, read_pair(machine, op.rr));
}

// All six multiplications. The carry is the product's top bit, taken before a fraction is doubled.
template <AvrMachine M>
void mul(M& machine, const Instruction& op) {
  const auto factor = [&](unsigned number, unsigned is_signed) {
    return is_signed != 0 ? sign_extend(machine.reg(number), 8) : machine.reg(number);
  };
  const auto product = factor(op.rd, op.rd_signed) * factor(op.rr, op.rr_signed);
  const auto result = bits(product << op.fractional, 0, 16);
  machine.set(Cell::c, bit(product, 15));
  machine.set(Cell::z, is_zero(result));
  write_pair(machine, 0, result);
}

}  // namespace twiddle::avr
