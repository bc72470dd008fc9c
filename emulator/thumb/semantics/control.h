// Branches, IT and hints.
#pragma once

#include "emulator/thumb/semantics/operands.h"

namespace twiddle::thumb {

template <ThumbMachine M>
void b(M& machine, const Instruction& op) {
  if (op.address - op.target() <= 2) machine.signal_if(1U, Signal::short_loop, op.word);
  machine.jump(op.target(), Arrival::by_jump);
}

template <ThumbMachine M>
void b_if(M& machine, const Instruction& op) {
  machine.jump_if(condition_holds(machine, op.cond), op.target());
}

template <ThumbMachine M>
void bl(M& machine, const Instruction& op) {
  machine.set_reg(LR, op.next() | 1U);
  machine.jump(op.target(), Arrival::by_jump);
}

template <ThumbMachine M>
void bx(M& machine, const Instruction& op) {
  branch_exchange(machine, read(machine, op, op.rm), op.rm == LR ? Arrival::by_return : Arrival::by_jump);
}

template <ThumbMachine M>
void blx(M& machine, const Instruction& op) {
  branch_exchange(machine, machine.reg(op.rm), Arrival::by_jump);
  machine.set_reg(LR, op.next() | 1U);
}

template <ThumbMachine M>
void cbz(M& machine, const Instruction& op) {
  machine.jump_if(is_zero(machine.reg(op.rn)), op.target());
}

template <ThumbMachine M>
void cbnz(M& machine, const Instruction& op) {
  machine.jump_if(machine.reg(op.rn), op.target());
}

template <ThumbMachine M>
void table_branch(M& machine, const Instruction& op) {
  const auto halfwords = machine.load(read(machine, op, op.rn) + second_operand(machine, op), op.bytes);
  machine.jump(op.pc() + (halfwords << 1U), Arrival::by_jump);
}

template <ThumbMachine M>
void it(M& machine, const Instruction& op) {
  machine.begin_it_block(op.cond << 4U | op.mask);
}

template <ThumbMachine M>
void isb(M& machine, const Instruction& op) {
  machine.jump(op.next(), Arrival::in_sequence);
}

template <ThumbMachine M>
void nop(M& /*machine*/, const Instruction& /*op*/) {}

// These two differ from `nop` only in their timing.
template <ThumbMachine M>
void hint(M& /*machine*/, const Instruction& /*op*/) {}

template <ThumbMachine M>
void barrier(M& /*machine*/, const Instruction& /*op*/) {}

template <ThumbMachine M>
void sev(M& machine, const Instruction& /*op*/) {
  machine.set(Cell::event, 1U);
}

template <ThumbMachine M>
void wfe(M& machine, const Instruction& op) {
  machine.signal_if(is_zero(machine.get(Cell::event)), Signal::wait_for_event, op.word);
  machine.set(Cell::event, 0U);
}

template <ThumbMachine M>
void wfi(M& machine, const Instruction& op) {
  machine.signal_if(1U, Signal::sleep, op.word);
}

}  // namespace twiddle::thumb
