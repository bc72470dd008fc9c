// The data addresses below RAM: the registers, then the I/O registers. Here are the core's own and the three
// that are mere storage; the rest belong to peripherals.
#pragma once

#include <optional>

#include "emulator/avr/semantics/operands.h"

namespace twiddle::avr {

// `in`, `out` and the bit instructions number their ports from here.
constexpr uint32_t FIRST_PORT = 0x20;

enum IoAddress : uint8_t {
  TIFR1 = 0x36,
  GPIOR0 = 0x3e,
  GPIOR1 = 0x4a,
  GPIOR2 = 0x4b,
  RAMPZ = 0x5b,
  EIND = 0x5c,
  SPL = 0x5d,
  SPH = 0x5e,
  SREG = 0x5f
};

constexpr unsigned FLAG_COUNT = 8;
constexpr unsigned LOW_BYTE = 1;
constexpr unsigned HIGH_BYTE = 2;

struct PlainRegister {
  Cell cell;
  uint32_t implemented_bits;
};

inline std::optional<PlainRegister> plain_register(const Board& board, uint32_t address) {
  // RAMPZ and EIND have only the bits that the flash needs.
  const uint32_t last_byte = board.flash.bytes - 1;
  if (address == RAMPZ && board.has(Feature::rampz))
    return {{.cell = Cell::rampz, .implemented_bits = last_byte >> 16}};
  if (address == EIND && board.has(Feature::eind)) return {{.cell = Cell::eind, .implemented_bits = last_byte >> 17}};
  if (address == GPIOR0) return {{.cell = Cell::gpior0, .implemented_bits = 0xff}};
  if (address == GPIOR1) return {{.cell = Cell::gpior1, .implemented_bits = 0xff}};
  if (address == GPIOR2) return {{.cell = Cell::gpior2, .implemented_bits = 0xff}};
  return std::nullopt;
}

template <AvrMachine M>
Value<M> read_register_space(M& machine, uint32_t address) {
  if (address < REGISTER_COUNT) return machine.reg(address);
  if (address == SPL || address == SPH) return bits(machine.get(Cell::sp), address == SPL ? 0 : 8, 8);
  if (address == SREG) {
    Value<M> value = 0U;
    for (unsigned flag = 0; flag < FLAG_COUNT; flag++) value = value | machine.get(static_cast<Cell>(flag)) << flag;
    return value;
  }
  if (const auto plain = plain_register(machine.board(), address)) return machine.get(plain->cell);
  return machine.read_peripheral(address);
}

template <AvrMachine M>
void set_flag(M& machine, Cell flag, Value<M> value) {
  if (flag == Cell::i) machine.signal_if(value & ~machine.get(flag), Signal::unmasked, 0U);
  machine.set(flag, value);
}

template <AvrMachine M>
void write_register_space(M& machine, uint32_t address, Value<M> value) {
  if (address < REGISTER_COUNT) {
    machine.set_reg(address, value);
  } else if (address == SPL || address == SPH) {
    const unsigned shift = address == SPL ? 0 : 8;
    machine.set(Cell::sp, (machine.get(Cell::sp) & ~(0xffU << shift)) | value << shift);
    machine.stack_pointer_changed(address == SPL ? LOW_BYTE : HIGH_BYTE);
  } else if (address == SREG) {
    for (unsigned flag = 0; flag < FLAG_COUNT; flag++) set_flag(machine, static_cast<Cell>(flag), bit(value, flag));
  } else if (const auto plain = plain_register(machine.board(), address)) {
    machine.set(plain->cell, value & plain->implemented_bits);
  } else {
    machine.write_peripheral(address, value);
  }
}

}  // namespace twiddle::avr
