#include "emulator/thumb/instruction.h"

#include <array>

namespace twiddle::thumb {
namespace {

constexpr uint32_t FIRST_WIDE_HALFWORD = 0xe800;

// ThumbExpandImm: a byte in one of four patterns, or with its top bit set and rotated.
void expand_constant(Instruction& op) {
  constexpr std::array<uint32_t, 4> PATTERNS{0x00000001, 0x00010001, 0x01000100, 0x01010101};
  const uint32_t byte = op.constant & 0xff;
  op.imm_sets_carry = op.constant >> 8 >= PATTERNS.size();
  op.imm = op.imm_sets_carry ? rotate_right(byte | 0x80, op.constant >> 7) : byte * PATTERNS[op.constant >> 8];
}

// DecodeImmShift: no right shift is by 0, so that amount has other uses.
void resolve_zero_amount(Instruction& op) {
  if (op.shift == LSR || op.shift == ASR) op.amount = 32;
  if (op.shift == ROR) op.shift = RRX;
}

// J1 and J2 are stored inverted in a forward branch.
void resolve_far_label(Instruction& op) { op.label = op.far_label ^ (bit(op.far_label, 31) != 0 ? 0 : 0xc00000); }

void resolve_float_list(Instruction& op) {
  op.sd = op.float_list >> 8;
  op.bytes = 4 * bits(op.float_list, 0, 8);
}

}  // namespace

Instruction decode(const Board& board, uint32_t address, uint32_t first_halfword, uint32_t second_halfword) {
  const bool is_wide = first_halfword >= FIRST_WIDE_HALFWORD;
  Instruction op;
  op.address = address;
  op.size = is_wide ? 4 : 2;
  op.word = is_wide ? first_halfword << 16 | second_halfword : first_halfword;
  if (!(is_wide ? match_32(op.word, op) : match_16(op.word, op))) {
    op.defect = FaultKind::undefined_instruction;
  } else if (!board.has(op.needs)) {
    op.defect = FaultKind::missing_instruction;
  }
  if (op.constant != 0) expand_constant(op);
  if (op.amount == 0 && op.op != Op::shift_by_register) resolve_zero_amount(op);
  if (is_wide && (op.op == Op::b || op.op == Op::bl)) resolve_far_label(op);
  if (op.float_list != 0) resolve_float_list(op);
  if (op.op == Op::msr) op.imm = apsr_bits(board) & ~GE_BITS;
  op.must_be_aligned = op.rt == PC || !board.has(Feature::armv7m);
  return op;
}

}  // namespace twiddle::thumb
