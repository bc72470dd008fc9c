// Loads and stores, the stack, and I/O.
#pragma once

#include "emulator/avr/semantics/register_space.h"

namespace twiddle::avr {

// The address to access. Any change to the pointer happens here: no defined encoding also transfers it.
template <AvrMachine M>
Value<M> data_address(M& machine, const Instruction& op) {
  if (op.pointer == 0) return op.address;
  const auto pointer = read_pair(machine, op.pointer);
  if (op.pre_decrement != 0) write_pair(machine, op.pointer, pointer - 1U);
  if (op.post_increment != 0) write_pair(machine, op.pointer, pointer + 1U);
  return bits(pointer + op.displacement - op.pre_decrement, 0, 16);
}

template <AvrMachine M>
void load(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, machine.load(data_address(machine, op), 1));
}

template <AvrMachine M>
void store(M& machine, const Instruction& op) {
  machine.store(data_address(machine, op), 1, machine.reg(op.rr));
}

template <AvrMachine M>
void lpm(M& machine, const Instruction& op) {
  const auto z = read_pair(machine, Z);
  const auto address = op.extended != 0 ? machine.get(Cell::rampz) << 16U | z : z;
  machine.set_reg(op.rd, machine.load_flash(address));
  if (op.post_increment == 0) return;
  write_pair(machine, Z, address + 1U);
  if (op.extended != 0) write_register_space(machine, RAMPZ, (address + 1U) >> 16U);
}

template <AvrMachine M>
void spm(M& machine, const Instruction& op) {
  machine.fault_if(1U, FaultKind::self_programming, op.word);
}

// sp points at the first free byte. It moves before the store, so that an overflow is reported as one.
template <AvrMachine M>
void push_byte(M& machine, Value<M> value) {
  const auto sp = machine.get(Cell::sp);
  machine.set(Cell::sp, bits(sp - 1U, 0, 16));
  machine.stack_pointer_changed(LOW_BYTE | HIGH_BYTE);
  machine.store(sp, 1, value);
}

template <AvrMachine M>
Value<M> pop_byte(M& machine) {
  const auto sp = bits(machine.get(Cell::sp) + 1U, 0, 16);
  machine.set(Cell::sp, sp);
  return machine.load(sp, 1);
}

template <AvrMachine M>
void push(M& machine, const Instruction& op) {
  push_byte(machine, machine.reg(op.rr));
}

template <AvrMachine M>
void pop(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, pop_byte(machine));
}

template <AvrMachine M>
void in(M& machine, const Instruction& op) {
  machine.set_reg(op.rd, read_register_space(machine, FIRST_PORT + op.port));
}

template <AvrMachine M>
void out(M& machine, const Instruction& op) {
  write_register_space(machine, FIRST_PORT + op.port, machine.reg(op.rr));
}

template <AvrMachine M>
void change_port_bit(M& machine, const Instruction& op) {
  const uint32_t address = FIRST_PORT + op.port;
  // Writing back an interrupt flag would clear it, which these instructions do not do.
  const auto others = read_register_space(machine, address) & (address == TIFR1 ? 0 : ~(1U << op.bit));
  write_register_space(machine, address, others | uint32_t{op.is_set} << op.bit);
}

}  // namespace twiddle::avr
