// A decoded Thumb instruction. Its fields are generated from emulator/isa/thumb.
#pragma once

#include "generated/thumb_fields.h"

namespace twiddle::thumb {

constexpr unsigned SP = 13;
constexpr unsigned LR = 14;
constexpr unsigned PC = 15;

constexpr uint32_t NZCV_BITS = 0xf0000000;
constexpr uint32_t Q_BIT = 0x08000000;
constexpr uint32_t GE_BITS = 0x000f0000;

// The flags that a core has.
constexpr uint32_t apsr_bits(const Board& board) {
  return NZCV_BITS | (board.has(Feature::armv7m) ? Q_BIT : 0) | (board.has(Feature::dsp) ? GE_BITS : 0);
}

// Values of the field `shift`.
enum Shift : uint8_t { LSL, LSR, ASR, ROR, RRX };

// The manual's odd operands are resolved here: `imm` holds a modified immediate's value or the flags that `msr`
// writes, `label` any branch's distance, `sd` and `bytes` a list of floating-point registers, and `shift` and `amount`
// mean what they say.
struct Instruction : Fields {
  uint32_t address = 0;
  uint32_t word = 0;
  uint8_t size = 2;
  FaultKind defect = FaultKind::none;  // Why it cannot run on this core, if it cannot.
  bool imm_sets_carry = false;         // A rotated constant gives its top bit to the carry flag.
  bool must_be_aligned = false;        // For a single load or store.

  uint32_t next() const { return address + size; }
  // What reading pc gives.
  uint32_t pc() const { return address + 4; }
  uint32_t aligned_pc() const { return pc() & ~3U; }
  uint32_t target() const { return pc() + label; }
};

// ITAdvance
constexpr uint8_t advanced(uint8_t it_state) {
  return (it_state & 7) == 0 ? 0 : (it_state & 0xe0) | (it_state << 1 & 0x1f);
}

Instruction decode(const Board& board, uint32_t address, uint32_t first_halfword, uint32_t second_halfword);

}  // namespace twiddle::thumb
