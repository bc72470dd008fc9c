// Follows wraps through Thumb's additions, subtractions and multiplications.
#pragma once

#include "emulator/checks/scene.h"
#include "emulator/thumb/instruction.h"

namespace twiddle::checks {

// Whether `wraps_after` has anything to say. Other instructions just copy wraps, or make exact numbers.
inline bool may_wrap(const thumb::Instruction& op) {
  using thumb::Op;
  switch (op.op) {
    case Op::add:
    case Op::adc:
    case Op::sub:
    case Op::sbc:
    case Op::rsb:
    case Op::mul:
    case Op::mla:
    case Op::mls:
    case Op::extend:
    case Op::lanes_wrapping:
    case Op::multiply_halves:
    case Op::multiply_word_by_half:
    case Op::multiply_dual:
      return op.rd < thumb::SP || op.rd == thumb::LR;
    case Op::mov:
      return op.amount != 0 && op.shift == thumb::LSL;
    default:
      return false;
  }
}

// The wraps that rd will have once `op` has run.
Wraps wraps_after(Scene& scene, const thumb::Instruction& op);

// Those of a word that is the sign extension of a halfword.
inline Wraps widened(const Wrap& half) { return half.has_wrapped() ? Wraps{.top = half, .low = half} : Wraps{}; }

}  // namespace twiddle::checks
