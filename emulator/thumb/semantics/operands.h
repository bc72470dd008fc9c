// What the Thumb semantics share: the machine that they need, registers, the shifter and the flags.
// Names in CamelCase are those of the pseudocode in the ARMv7-M Architecture Reference Manual.
#pragma once

#include "emulator/thumb/instruction.h"

namespace twiddle::thumb {

constexpr unsigned SINGLE_REGISTERS = 32;

// NOLINTNEXTLINE(readability-enum-initial-value): the single registers are numbered, not named.
enum class Cell : uint8_t {
  // The flags, in the order of their bits in the APSR, from bit 31 down.
  n,
  z,
  c,
  v,
  q,
  ge,         // All four GE flags.
  exclusive,  // An exclusive load is open.
  event,      // An event has been signalled and not yet waited for.
  primask,
  faultmask,
  basepri,
  unprivileged,
  on_process_stack,
  exception,      // The IPSR: the number of the one being handled, or 0 in Thread mode.
  other_sp,       // The stack pointer that is not in use.
  float_context,  // CONTROL.FPCA: the floating-point registers are in use, so an exception must save them.
  s0,             // And the other single registers after it.
  fpscr = s0 + SINGLE_REGISTERS,
  count
};

template <class M>
concept ThumbMachine = Machine<M> && requires(M machine, Value<M> value, unsigned number) {
  // Known when an instruction is decoded, so it is no Value.
  { machine.in_it_block() } -> std::same_as<bool>;
  machine.begin_it_block(number);
  machine.store_if(value, value, number, value);
  // Each core's timing model decides whether it does.
  machine.cost_may_depend_on(value, value);
};

template <ThumbMachine M>
Value<M> read(M& machine, const Instruction& op, unsigned number) {
  return number == PC ? Value<M>(op.pc()) : machine.reg(number);
}

// For an operand that only some of an op's encodings have.
template <ThumbMachine M>
Value<M> reg_or_zero(M& machine, unsigned number) {
  return number == NO_REGISTER ? Value<M>(0U) : machine.reg(number);
}

// Not for pc, whose meaning depends on the instruction. The two low bits of sp are always zero.
template <ThumbMachine M>
void write(M& machine, unsigned number, Value<M> value) {
  machine.set_reg(number, number == SP ? value & ~3U : value);
}

// BXWritePC. Bit 0 must be set: a clear one asks for the Arm instruction set, which a Cortex-M lacks.
template <ThumbMachine M>
void branch_exchange(M& machine, Value<M> target, Arrival arrival) {
  machine.fault_if(~target & 1U, FaultKind::arm_state, target);
  // No code can lie this high. In a handler, such a target is an EXC_RETURN.
  machine.signal_if(is_below(0xefffffffU, target), Signal::exception_return, target);
  machine.jump(target & ~1U, arrival);
}

// Shifts by 0 to 255. RRX is not one of these.
template <class V>
V shifted(unsigned shift, V value, V amount) {
  const V is_small = is_below(amount, 32U);
  switch (shift) {
    case LSL:
      return select(is_small, value << (amount & 31U), 0U);
    case LSR:
      return select(is_small, value >> (amount & 31U), 0U);
    case ASR:
      return shift_right_signed(value, select(is_small, amount, 31U));
    default:
      return rotate_right(value, amount);
  }
}

// The last bit to leave, for an amount of at least 1.
template <class V>
V shifted_out(unsigned shift, V value, V amount) {
  return bit(shifted<V>(shift, value, amount - 1U), shift == LSL ? 31 : 0);
}

// The second operand of a data-processing instruction: a constant or a shifted register.
template <ThumbMachine M>
Value<M> second_operand(M& machine, const Instruction& op) {
  if (op.rm == NO_REGISTER) return op.imm;
  const auto value = read(machine, op, op.rm);
  if (op.shift == RRX) return machine.get(Cell::c) << 31U | value >> 1U;
  return op.amount == 0 ? value : shifted<Value<M>>(op.shift, value, op.amount);
}

template <ThumbMachine M>
void set_carry_from_second_operand(M& machine, const Instruction& op) {
  if (op.imm_sets_carry) machine.set(Cell::c, bit(op.imm, 31));
  if (op.shift == RRX) machine.set(Cell::c, bit(machine.reg(op.rm), 0));
  if (op.amount != 0) machine.set(Cell::c, shifted_out<Value<M>>(op.shift, machine.reg(op.rm), op.amount));
}

template <ThumbMachine M>
bool sets_flags(M& machine, const Instruction& op) {
  return op.s != 0 || (op.s_outside_it != 0 && !machine.in_it_block());
}

template <class V>
V signed_overflow(V left, V right, V sum) {
  return bit((left ^ sum) & (right ^ sum), 31);
}

// The Q flag stays set once it has been.
template <ThumbMachine M>
void note_saturation(M& machine, Value<M> has_saturated) {
  machine.set(Cell::q, machine.get(Cell::q) | has_saturated);
}

// A comparison has no rd.
template <ThumbMachine M>
void write_result(M& machine, const Instruction& op, Value<M> result) {
  if (sets_flags(machine, op)) {
    machine.set(Cell::n, bit(result, 31));
    machine.set(Cell::z, is_zero(result));
  }
  if (op.rd == PC) {
    machine.jump(result & ~1U, op.rm == LR ? Arrival::by_return : Arrival::by_jump);
  } else if (op.rd != NO_REGISTER) {
    write(machine, op.rd, result);
  }
}

// ConditionPassed. Each odd condition is the opposite of the one before it.
template <ThumbMachine M>
Value<M> condition_holds(M& machine, unsigned condition) {
  const auto flag = [&](Cell cell) { return machine.get(cell); };
  const auto is_less = [&] { return flag(Cell::n) ^ flag(Cell::v); };
  const auto even_holds = [&]() -> Value<M> {
    switch (condition >> 1) {
      case 0:
        return flag(Cell::z);
      case 1:
        return flag(Cell::c);
      case 2:
        return flag(Cell::n);
      case 3:
        return flag(Cell::v);
      case 4:
        return flag(Cell::c) & ~flag(Cell::z);
      case 5:
        return is_less() ^ 1U;
      case 6:
        return (is_less() | flag(Cell::z)) ^ 1U;
      default:
        return 1U;
    }
  };
  return even_holds() ^ (condition & 1U);
}

}  // namespace twiddle::thumb
