// A decoded AVR instruction. Its fields are generated from emulator/isa/avr.
#pragma once

#include "generated/avr_fields.h"

namespace twiddle::avr {

struct Instruction : Fields {
  uint32_t location = 0;  // Its byte address. The field `address` is that of lds and sts.
  uint32_t word = 0;
  uint8_t size = 2;
  FaultKind defect = FaultKind::none;  // Why it cannot run on this chip, if it cannot.

  uint32_t next() const { return location + size; }
  uint32_t relative_target() const { return next() + label; }
};

inline Instruction decode(const Board& board, uint32_t address, uint32_t first_halfword, uint32_t second_halfword) {
  Instruction op;
  op.location = address;
  op.word = first_halfword;
  if (!board.flash.holds(address)) {
    op.word = address;
    op.defect = FaultKind::bad_fetch;  // RAM shares the emulator's address space, but not the chip's.
  } else if (const uint32_t wide = first_halfword << 16 | second_halfword; match_32(wide, op)) {
    op.word = wide;
    op.size = 4;
  } else if (!match_16(first_halfword, op)) {
    op.defect = FaultKind::undefined_instruction;
  } else if (!board.has(op.needs)) {
    op.defect = FaultKind::missing_instruction;
  }
  return op;
}

}  // namespace twiddle::avr
