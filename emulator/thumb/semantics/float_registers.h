// The floating-point registers as storage: their moves, loads and stores. A double register is two single ones.
#pragma once

#include "emulator/thumb/semantics/memory.h"
#include "emulator/thumb/semantics/system.h"

namespace twiddle::thumb {

// NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the single registers are numbered, not named.
constexpr Cell single(unsigned number) { return static_cast<Cell>(static_cast<unsigned>(Cell::s0) + number); }

// ExecuteFPCheck. Only a context's first use has anything to check.
template <ThumbMachine M>
void use_float_unit(M& machine) {
  machine.signal_if(is_zero(machine.get(Cell::float_context)), Signal::float_use, 0U);
}

template <ThumbMachine M>
void move_to_float(M& machine, const Instruction& op) {
  use_float_unit(machine);
  machine.set(single(op.sm), machine.reg(op.rt));
  if (op.rt2 != NO_REGISTER) machine.set(single(op.sm + 1), machine.reg(op.rt2));
}

template <ThumbMachine M>
void move_from_float(M& machine, const Instruction& op) {
  use_float_unit(machine);
  machine.set_reg(op.rt, machine.get(single(op.sm)));
  if (op.rt2 != NO_REGISTER) machine.set_reg(op.rt2, machine.get(single(op.sm + 1)));
}

template <ThumbMachine M>
void move_float(M& machine, const Instruction& op) {
  use_float_unit(machine);
  machine.set(single(op.sd), machine.get(single(op.sm)));
}

// VFPExpandImm
template <ThumbMachine M>
void move_float_constant(M& machine, const Instruction& op) {
  use_float_unit(machine);
  const uint32_t exponent_top = bit(op.imm, 6) != 0 ? 0x3e000000 : 0x40000000;
  machine.set(single(op.sd), bit(op.imm, 7) << 31 | exponent_top | bits(op.imm, 0, 6) << 19);
}

template <ThumbMachine M>
void vmrs(M& machine, const Instruction& op) {
  use_float_unit(machine);
  if (op.rt == NO_REGISTER) return set_apsr(machine, machine.get(Cell::fpscr), NZCV_BITS);
  machine.set_reg(op.rt, machine.get(Cell::fpscr));
}

constexpr uint32_t FPSCR_BITS = 0xf7c0009f;

template <ThumbMachine M>
void vmsr(M& machine, const Instruction& op) {
  use_float_unit(machine);
  machine.set(Cell::fpscr, machine.reg(op.rt) & FPSCR_BITS);
}

template <ThumbMachine M>
void load_words(M& machine, const Instruction& op, Value<M> address) {
  use_float_unit(machine);
  for (unsigned word = 0; word < op.bytes / 4U; word++)
    machine.set(single(op.sd + word), machine.load(address + 4 * word, 4));
}

template <ThumbMachine M>
void store_words(M& machine, const Instruction& op, Value<M> address) {
  use_float_unit(machine);
  for (unsigned word = 0; word < op.bytes / 4U; word++)
    machine.store(address + 4 * word, 4, machine.get(single(op.sd + word)));
}

template <ThumbMachine M>
void load_float(M& machine, const Instruction& op) {
  load_words(machine, op, aligned_to(machine, 4, indexed_address(machine, op)));
}

template <ThumbMachine M>
void store_float(M& machine, const Instruction& op) {
  store_words(machine, op, aligned_to(machine, 4, indexed_address(machine, op)));
}

template <ThumbMachine M>
void load_floats(M& machine, const Instruction& op) {
  transfer_block(machine, op, op.bytes, [&](Value<M> address) { load_words(machine, op, address); });
}

template <ThumbMachine M>
void store_floats(M& machine, const Instruction& op) {
  transfer_block(machine, op, op.bytes, [&](Value<M> address) { store_words(machine, op, address); });
}

template <ThumbMachine M>
void float_arithmetic(M& machine, const Instruction& op) {
  machine.fault_if(1U, FaultKind::float_arithmetic, op.word);
}

}  // namespace twiddle::thumb
