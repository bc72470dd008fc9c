// What the AVR semantics share: the machine that they need, register pairs and the flags.
// They follow the AVR Instruction Set Manual. A register holds 0 to 255, in a 32-bit Value.
#pragma once

#include "emulator/avr/instruction.h"

namespace twiddle::avr {

constexpr unsigned REGISTER_COUNT = 32;
constexpr unsigned Z = 30;

enum class Cell : uint8_t {
  // The flags, in the order of their bits in SREG.
  c,
  z,
  n,
  v,
  s,
  h,
  t,
  i,
  sp,
  rampz,
  eind,
  gpior0,
  gpior1,
  gpior2,
  count
};

template <class M>
concept AvrMachine = Machine<M> && requires(M machine, Value<M> value, unsigned number) {
  { machine.board() } -> std::same_as<const Board&>;
  { machine.load_flash(value) } -> std::same_as<Value<M>>;
  { machine.read_peripheral(number) } -> std::same_as<Value<M>>;
  machine.write_peripheral(number, value);
  machine.skip_if(value);
  // Says which bytes of sp were just written, as a mask: the stack's depth means nothing half way through a change.
  machine.stack_pointer_changed(number);
};

template <AvrMachine M>
Value<M> read_pair(M& machine, unsigned low) {
  return machine.reg(low + 1) << 8U | machine.reg(low);
}

template <AvrMachine M>
void write_pair(M& machine, unsigned low, Value<M> value) {
  machine.set_reg(low, bits(value, 0, 8));
  machine.set_reg(low + 1, bits(value, 8, 8));
}

template <AvrMachine M>
Value<M> second_operand(M& machine, const Instruction& op) {
  return op.rr == NO_REGISTER ? Value<M>(op.imm) : machine.reg(op.rr);
}

// S is the sign that the result would have with one more bit.
template <AvrMachine M>
void set_signs(M& machine, Value<M> is_negative, Value<M> overflows) {
  machine.set(Cell::n, is_negative);
  machine.set(Cell::v, overflows);
  machine.set(Cell::s, is_negative ^ overflows);
}

// Writes a byte to rd, with the flags N, V, S and Z.
template <AvrMachine M>
void write_result(M& machine, const Instruction& op, Value<M> result, Value<M> overflows) {
  set_signs(machine, bit(result, 7), overflows);
  machine.set(Cell::z, is_zero(result));
  machine.set_reg(op.rd, result);
}

}  // namespace twiddle::avr
