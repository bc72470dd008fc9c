// Loads and stores. On Armv7-M a single word or halfword may be misaligned; every other access faults if it is.
#pragma once

#include <bit>

#include "emulator/thumb/semantics/operands.h"

namespace twiddle::thumb {

// The address to access. Any writeback happens here: no defined encoding also transfers the base.
template <ThumbMachine M>
Value<M> indexed_address(M& machine, const Instruction& op) {
  const auto base = op.rn == PC ? Value<M>(op.aligned_pc()) : machine.reg(op.rn);
  const auto offset = second_operand(machine, op);
  const auto moved = op.add != 0 ? base + offset : base - offset;
  if (op.writeback != 0) write(machine, op.rn, moved);
  return op.post_index != 0 ? base : moved;
}

template <ThumbMachine M>
Value<M> aligned_to(M& machine, unsigned bytes, Value<M> address) {
  machine.fault_if(address & (bytes - 1), FaultKind::misaligned, address);
  return address;
}

// LoadWritePC for pc. A load through sp is taken for a return.
template <ThumbMachine M>
void write_loaded(M& machine, const Instruction& op, unsigned number, Value<M> value) {
  if (number == PC) {
    branch_exchange(machine, value, op.rn == SP ? Arrival::by_return : Arrival::by_jump);
  } else {
    write(machine, number, value);
  }
}

template <ThumbMachine M>
void load(M& machine, const Instruction& op) {
  const auto address = indexed_address(machine, op);
  if (op.must_be_aligned) aligned_to(machine, op.bytes, address);
  const auto value = machine.load(address, op.bytes);
  write_loaded(machine, op, op.rt, op.is_signed != 0 ? sign_extend(value, 8 * op.bytes) : value);
}

template <ThumbMachine M>
void store(M& machine, const Instruction& op) {
  const auto address = indexed_address(machine, op);
  if (op.must_be_aligned) aligned_to(machine, op.bytes, address);
  machine.store(address, op.bytes, machine.reg(op.rt));
}

template <ThumbMachine M>
void load_pair(M& machine, const Instruction& op) {
  const auto address = aligned_to(machine, 4, indexed_address(machine, op));
  machine.set_reg(op.rt, machine.load(address, 4));
  machine.set_reg(op.rt2, machine.load(address + 4U, 4));
}

template <ThumbMachine M>
void store_pair(M& machine, const Instruction& op) {
  const auto address = aligned_to(machine, 4, indexed_address(machine, op));
  machine.store(address, 4, machine.reg(op.rt));
  machine.store(address + 4U, 4, machine.reg(op.rt2));
}

// Calls `transfer` with the lowest address of the `bytes` above or below the base, and does any writeback.
template <ThumbMachine M, class Transfer>
void transfer_block(M& machine, const Instruction& op, uint32_t bytes, const Transfer& transfer) {
  const auto base = aligned_to(machine, 4, machine.reg(op.rn));
  const auto moved = op.add != 0 ? base + bytes : base - bytes;
  // sp moves first, so that a push off the end of RAM is reported as the stack overflow that it is.
  if (op.writeback != 0 && op.rn == SP) machine.set_reg(SP, moved);
  transfer(op.add != 0 ? base : moved);
  if (op.writeback != 0 && op.rn != SP) machine.set_reg(op.rn, moved);
}

// Calls `transfer(register, address)` for each listed register, from the lowest address up.
template <ThumbMachine M, class Transfer>
void for_each_listed(M& machine, const Instruction& op, const Transfer& transfer) {
  transfer_block(machine, op, 4 * std::popcount(op.list), [&](Value<M> address) {
    for (uint32_t list = op.list; list != 0; list &= list - 1) {
      transfer(std::countr_zero(list), address);
      address = address + 4U;
    }
  });
}

template <ThumbMachine M>
void load_multiple(M& machine, const Instruction& op) {
  for_each_listed(machine, op, [&](unsigned number, Value<M> address) {
    write_loaded(machine, op, number, machine.load(address, 4));
  });
}

template <ThumbMachine M>
void store_multiple(M& machine, const Instruction& op) {
  for_each_listed(machine, op,
                  [&](unsigned number, Value<M> address) { machine.store(address, 4, machine.reg(number)); });
}

// The Cortex-M3's monitor covers all of memory, so it keeps no address.
template <ThumbMachine M>
void load_exclusive(M& machine, const Instruction& op) {
  machine.set_reg(op.rt, machine.load(aligned_to(machine, op.bytes, indexed_address(machine, op)), op.bytes));
  machine.set(Cell::exclusive, 1U);
}

template <ThumbMachine M>
void store_exclusive(M& machine, const Instruction& op) {
  const auto is_open = machine.get(Cell::exclusive);
  machine.store_if(is_open, aligned_to(machine, op.bytes, indexed_address(machine, op)), op.bytes, machine.reg(op.rt));
  machine.set_reg(op.rd, is_open ^ 1U);
  machine.set(Cell::exclusive, 0U);
}

template <ThumbMachine M>
void clear_exclusive(M& machine, const Instruction& /*op*/) {
  machine.set(Cell::exclusive, 0U);
}

}  // namespace twiddle::thumb
