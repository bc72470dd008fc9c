// Special registers, and the instructions that raise exceptions.
#pragma once

#include "emulator/thumb/semantics/operands.h"

namespace twiddle::thumb {

// Values of the field `special`. Those below MSP are views of the xPSR.
enum Special : uint8_t {
  IPSR = 5,
  MSP = 8,
  PSP = 9,
  PRIMASK = 16,
  BASEPRI = 17,
  BASEPRI_MAX = 18,
  FAULTMASK = 19,
  CONTROL = 20,
};

constexpr unsigned FLAG_COUNT = 5;

template <ThumbMachine M>
Value<M> apsr(M& machine) {
  auto value = machine.get(Cell::ge) << 16U;
  for (unsigned flag = 0; flag < FLAG_COUNT; flag++)
    value = value | machine.get(static_cast<Cell>(flag)) << (31 - flag);
  return value;
}

// Writes the flags whose bits are in `mask`.
template <ThumbMachine M>
void set_apsr(M& machine, Value<M> value, uint32_t mask) {
  for (unsigned flag = 0; flag < FLAG_COUNT; flag++) {
    if (bit(mask, 31 - flag) != 0) machine.set(static_cast<Cell>(flag), bit(value, 31 - flag));
  }
  if ((mask & GE_BITS) != 0) machine.set(Cell::ge, bits(value, 16, 4));
}

// A handler is always privileged.
template <ThumbMachine M>
Value<M> is_unprivileged(M& machine) {
  return machine.get(Cell::unprivileged) & is_zero(machine.get(Cell::exception));
}

template <ThumbMachine M>
Value<M> is_current_stack(M& machine, unsigned special) {
  return machine.get(Cell::on_process_stack) ^ (special == MSP ? 1U : 0U);
}

template <ThumbMachine M>
Value<M> read_privileged(M& machine, unsigned special) {
  switch (special) {
    case MSP:
    case PSP:
      return select(is_current_stack(machine, special), machine.reg(SP), machine.get(Cell::other_sp));
    case PRIMASK:
      return machine.get(Cell::primask);
    case FAULTMASK:
      return machine.get(Cell::faultmask);
    default:
      return machine.get(Cell::basepri);
  }
}

// The odd views of the xPSR include the IPSR. The EPSR always reads as 0.
template <ThumbMachine M>
void mrs(M& machine, const Instruction& op) {
  if (op.special < MSP) {
    const auto exception = op.special % 2 != 0 ? machine.get(Cell::exception) : Value<M>(0U);
    machine.set_reg(op.rd, op.special < IPSR ? apsr(machine) | exception : exception);
  } else if (op.special == CONTROL) {
    machine.set_reg(op.rd, machine.get(Cell::float_context) << 2U | machine.get(Cell::on_process_stack) << 1U |
                               machine.get(Cell::unprivileged));
  } else {
    machine.set_reg(op.rd, select(is_unprivileged(machine), 0U, read_privileged(machine, op.special)));
  }
}

// Unprivileged code may try, but changes nothing.
template <ThumbMachine M>
void set_if_privileged(M& machine, Cell cell, Value<M> value) {
  machine.set(cell, select(is_unprivileged(machine), machine.get(cell), value));
}

template <ThumbMachine M>
void write_stack_pointer(M& machine, unsigned special, Value<M> value) {
  const auto is_current = is_current_stack(machine, special);
  set_if_privileged(machine, Cell::other_sp, select(is_current, machine.get(Cell::other_sp), value));
  machine.set_reg(SP, select(is_current & ~is_unprivileged(machine), value, machine.reg(SP)));
}

template <ThumbMachine M>
void write_control(M& machine, Value<M> value) {
  const auto was_on_process_stack = machine.get(Cell::on_process_stack);
  set_if_privileged(machine, Cell::on_process_stack, bit(value, 1) & is_zero(machine.get(Cell::exception)));
  // FPCA can be cleared here. The next floating-point instruction sets it.
  set_if_privileged(machine, Cell::float_context, machine.get(Cell::float_context) & bit(value, 2));
  set_if_privileged(machine, Cell::unprivileged, bit(value, 0));
  const auto swaps = was_on_process_stack ^ machine.get(Cell::on_process_stack);
  const auto sp = machine.reg(SP);
  machine.set_reg(SP, select(swaps, machine.get(Cell::other_sp), sp));
  machine.set(Cell::other_sp, select(swaps, sp, machine.get(Cell::other_sp)));
}

template <ThumbMachine M>
void msr(M& machine, const Instruction& op) {
  const auto value = machine.reg(op.rn);
  const auto priority = bits(value, 0, 8);
  const auto basepri = machine.get(Cell::basepri);
  if (op.special >= PRIMASK) machine.signal_if(1U, Signal::unmasked, op.word);
  switch (op.special) {
    case MSP:
    case PSP:
      return write_stack_pointer(machine, op.special, value & ~3U);
    case PRIMASK:
      return set_if_privileged(machine, Cell::primask, bit(value, 0));
    case FAULTMASK:
      return set_if_privileged(machine, Cell::faultmask, bit(value, 0));
    case BASEPRI:
      return set_if_privileged(machine, Cell::basepri, priority);
    case BASEPRI_MAX:  // It only ever masks more. 0 masks nothing, so it counts as the largest number.
      return set_if_privileged(machine, Cell::basepri,
                               select(is_below(priority - 1U, basepri - 1U), priority, basepri));
    case CONTROL:
      return write_control(machine, value);
    default:
      if (op.special < IPSR) set_apsr(machine, value, op.imm);
  }
}

template <ThumbMachine M>
void msr_ge(M& machine, const Instruction& op) {
  set_apsr(machine, machine.reg(op.rn), bit<unsigned>(op.special, 2) != 0 ? NZCV_BITS | Q_BIT | GE_BITS : GE_BITS);
}

template <ThumbMachine M>
void cps(M& machine, const Instruction& op) {
  if ((op.interrupts & 2) != 0) set_if_privileged(machine, Cell::primask, op.imm);
  if ((op.interrupts & 1) != 0) set_if_privileged(machine, Cell::faultmask, op.imm);
  if (op.imm == 0) machine.signal_if(1U, Signal::unmasked, op.word);
}

template <ThumbMachine M>
void svc(M& machine, const Instruction& op) {
  machine.signal_if(1U, Signal::supervisor_call, op.word);
}

template <ThumbMachine M>
void bkpt(M& machine, const Instruction& op) {
  machine.signal_if(1U, Signal::breakpoint, op.word);
}

template <ThumbMachine M>
void udf(M& machine, const Instruction& op) {
  machine.fault_if(1U, FaultKind::undefined_instruction, op.word);
}

}  // namespace twiddle::thumb
