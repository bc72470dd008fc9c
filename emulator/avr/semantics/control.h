// Jumps, calls, branches and skips. Targets are byte addresses, but the chip keeps word addresses in Z and on the
// stack.
#pragma once

#include "emulator/avr/semantics/memory.h"

namespace twiddle::avr {

inline unsigned return_address_bytes(const Board& board) { return board.has(Feature::eind) ? 3 : 2; }

// The low byte goes first, so it ends up at the higher address.
template <AvrMachine M>
void push_return_address(M& machine, uint32_t byte_address) {
  for (unsigned byte = 0; byte < return_address_bytes(machine.board()); byte++) {
    push_byte(machine, bits(byte_address / 2, 8 * byte, 8));
  }
}

template <AvrMachine M>
void rjmp(M& machine, const Instruction& op) {
  if (op.location - op.relative_target() <= 2) machine.signal_if(1U, Signal::short_loop, op.word);
  machine.jump(op.relative_target(), Arrival::by_jump);
}

template <AvrMachine M>
void jmp(M& machine, const Instruction& op) {
  if (op.target == op.location) machine.signal_if(1U, Signal::short_loop, op.word);
  machine.jump(op.target, Arrival::by_jump);
}

template <AvrMachine M>
void ijmp(M& machine, const Instruction& op) {
  const auto z = read_pair(machine, Z);
  machine.jump((op.extended != 0 ? machine.get(Cell::eind) << 16U | z : z) << 1U, Arrival::by_jump);
}

template <AvrMachine M>
void rcall(M& machine, const Instruction& op) {
  push_return_address(machine, op.next());
  machine.jump(op.relative_target(), Arrival::by_jump);
}

template <AvrMachine M>
void call(M& machine, const Instruction& op) {
  push_return_address(machine, op.next());
  machine.jump(op.target, Arrival::by_jump);
}

template <AvrMachine M>
void icall(M& machine, const Instruction& op) {
  push_return_address(machine, op.next());
  ijmp(machine, op);
}

template <AvrMachine M>
void ret(M& machine, const Instruction& /*op*/) {
  Value<M> word_address = 0U;
  for (unsigned byte = 0; byte < return_address_bytes(machine.board()); byte++) {
    word_address = word_address << 8U | pop_byte(machine);
  }
  machine.jump(word_address << 1U, Arrival::by_return);
}

template <AvrMachine M>
void reti(M& machine, const Instruction& op) {
  machine.set(Cell::i, 1U);
  machine.signal_if(1U, Signal::unmasked, op.word);
  ret(machine, op);
}

template <class V>
V is_as_tested(const Instruction& op, V tested_bit) {
  return tested_bit ^ (op.is_set != 0 ? 0U : 1U);
}

template <AvrMachine M>
void branch(M& machine, const Instruction& op) {
  machine.jump_if(is_as_tested(op, machine.get(static_cast<Cell>(op.bit))), op.relative_target());
}

template <AvrMachine M>
void skip_on_register_bit(M& machine, const Instruction& op) {
  machine.skip_if(is_as_tested(op, bit(machine.reg(op.rr), op.bit)));
}

template <AvrMachine M>
void skip_on_port_bit(M& machine, const Instruction& op) {
  machine.skip_if(is_as_tested(op, bit(read_register_space(machine, FIRST_PORT + op.port), op.bit)));
}

template <AvrMachine M>
void cpse(M& machine, const Instruction& op) {
  machine.skip_if(is_zero(machine.reg(op.rd) ^ machine.reg(op.rr)));
}

template <AvrMachine M>
void change_flag(M& machine, const Instruction& op) {
  set_flag(machine, static_cast<Cell>(op.bit), op.is_set);
}

template <AvrMachine M>
void nop(M& /*machine*/, const Instruction& /*op*/) {}

template <AvrMachine M>
void sleep(M& machine, const Instruction& op) {
  machine.signal_if(1U, Signal::sleep, op.word);
}

template <AvrMachine M>
void breakpoint(M& machine, const Instruction& op) {
  machine.fault_if(1U, FaultKind::breakpoint, op.word);
}

}  // namespace twiddle::avr
