// Additions, logic, moves, shifts, multiplications and divisions.
#pragma once

#include "emulator/thumb/semantics/operands.h"

namespace twiddle::thumb {

// AddWithCarry. Subtracting is adding the complement and one, so after it a set carry means "no borrow".
template <ThumbMachine M>
void add_with_carry(M& machine, const Instruction& op, Value<M> left, Value<M> right, Value<M> carry) {
  const auto sum = left + right + carry;
  if (sets_flags(machine, op)) {
    machine.set(Cell::c, select(carry, is_below(left, sum) ^ 1U, is_below(sum, left)));
    machine.set(Cell::v, signed_overflow(left, right, sum));
  }
  write_result(machine, op, sum);
}

template <ThumbMachine M>
void add(M& machine, const Instruction& op) {
  add_with_carry(machine, op, read(machine, op, op.rn), second_operand(machine, op), 0U);
}

template <ThumbMachine M>
void adc(M& machine, const Instruction& op) {
  add_with_carry(machine, op, machine.reg(op.rn), second_operand(machine, op), machine.get(Cell::c));
}

template <ThumbMachine M>
void sub(M& machine, const Instruction& op) {
  add_with_carry(machine, op, machine.reg(op.rn), ~second_operand(machine, op), 1U);
}

template <ThumbMachine M>
void sbc(M& machine, const Instruction& op) {
  add_with_carry(machine, op, machine.reg(op.rn), ~second_operand(machine, op), machine.get(Cell::c));
}

template <ThumbMachine M>
void rsb(M& machine, const Instruction& op) {
  add_with_carry(machine, op, ~machine.reg(op.rn), second_operand(machine, op), 1U);
}

template <ThumbMachine M>
void adr(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, op.add != 0 ? op.aligned_pc() + op.imm : op.aligned_pc() - op.imm);
}

// Logic takes its carry from the shifter, and keeps the overflow flag.
template <ThumbMachine M>
void write_logical_result(M& machine, const Instruction& op, Value<M> result) {
  if (sets_flags(machine, op)) set_carry_from_second_operand(machine, op);
  write_result(machine, op, result);
}

template <ThumbMachine M>
void bitwise_and(M& machine, const Instruction& op) {
  write_logical_result(machine, op, machine.reg(op.rn) & second_operand(machine, op));
}

template <ThumbMachine M>
void bic(M& machine, const Instruction& op) {
  write_logical_result(machine, op, machine.reg(op.rn) & ~second_operand(machine, op));
}

template <ThumbMachine M>
void orr(M& machine, const Instruction& op) {
  write_logical_result(machine, op, machine.reg(op.rn) | second_operand(machine, op));
}

template <ThumbMachine M>
void orn(M& machine, const Instruction& op) {
  write_logical_result(machine, op, machine.reg(op.rn) | ~second_operand(machine, op));
}

template <ThumbMachine M>
void eor(M& machine, const Instruction& op) {
  write_logical_result(machine, op, machine.reg(op.rn) ^ second_operand(machine, op));
}

template <ThumbMachine M>
void mov(M& machine, const Instruction& op) {
  write_logical_result(machine, op, second_operand(machine, op));
}

template <ThumbMachine M>
void mvn(M& machine, const Instruction& op) {
  write_logical_result(machine, op, ~second_operand(machine, op));
}

template <ThumbMachine M>
void movt(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, bits(machine.reg(op.rd), 0, 16) | op.imm << 16);
}

// Only the low byte of rm counts, and a shift by 0 keeps the carry.
template <ThumbMachine M>
void shift_by_register(M& machine, const Instruction& op) {
  const auto value = machine.reg(op.rn);
  const auto amount = bits(machine.reg(op.rm), 0, 8);
  if (sets_flags(machine, op)) {
    machine.set(Cell::c, select(amount, shifted_out(op.shift, value, amount), machine.get(Cell::c)));
  }
  write_result(machine, op, shifted(op.shift, value, amount));
}

template <ThumbMachine M>
void mul(M& machine, const Instruction& op) {
  write_result(machine, op, machine.reg(op.rn) * machine.reg(op.rm));
}

template <ThumbMachine M>
void mla(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, machine.reg(op.ra) + machine.reg(op.rn) * machine.reg(op.rm));
}

template <ThumbMachine M>
void mls(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, machine.reg(op.ra) - machine.reg(op.rn) * machine.reg(op.rm));
}

// A 64-bit number.
template <class V>
struct Long {
  V high;
  V low;

  Long operator+(const Long& other) const {
    const V sum = low + other.low;
    return {high + other.high + is_below(sum, low), sum};
  }
};

template <ThumbMachine M>
Long<Value<M>> read_long(M& machine, const Instruction& op) {
  return {machine.reg(op.rd_hi), machine.reg(op.rd_lo)};
}

template <ThumbMachine M>
void write_long(M& machine, const Instruction& op, Long<Value<M>> value) {
  machine.set_reg(op.rd_lo, value.low);
  machine.set_reg(op.rd_hi, value.high);
}

// RdHi:RdLo = addend + Rn * Rm.
template <ThumbMachine M>
void add_long_product(M& machine, const Instruction& op, Long<Value<M>> addend) {
  const auto n = machine.reg(op.rn);
  const auto m = machine.reg(op.rm);
  machine.cost_may_depend_on(n, m);
  const auto high_product = op.is_signed != 0 ? signed_high_product(n, m) : unsigned_high_product(n, m);
  write_long(machine, op, addend + Long<Value<M>>{high_product, n * m});
}

template <ThumbMachine M>
void multiply_long(M& machine, const Instruction& op) {
  add_long_product(machine, op, {0U, 0U});
}

template <ThumbMachine M>
void multiply_accumulate_long(M& machine, const Instruction& op) {
  add_long_product(machine, op, read_long(machine, op));
}

// Dividing by zero gives zero, as it does until a program sets CCR.DIV_0_TRP.
template <ThumbMachine M>
void divide(M& machine, const Instruction& op) {
  const auto n = machine.reg(op.rn);
  const auto m = machine.reg(op.rm);
  machine.cost_may_depend_on(n, m);
  const auto with_sign_of = [&](Value<M> value, Value<M> sign) {
    return op.is_signed != 0 ? select(bit(sign, 31), 0U - value, value) : value;
  };
  machine.set_reg(op.rd, with_sign_of(unsigned_quotient(with_sign_of(n, n), with_sign_of(m, m)), n ^ m));
}

}  // namespace twiddle::thumb
