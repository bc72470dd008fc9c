#pragma once

#include <array>

#include "emulator/avr/semantics/arithmetic.h"
#include "emulator/avr/semantics/control.h"

namespace twiddle::avr {

// Each op of the encoding table is the template of the same name.
template <AvrMachine M>
void execute(M& machine, const Instruction& op) {
#define TWIDDLE_ENTRY(name) &avr::name<M>,
  static constexpr std::array SEMANTICS{TWIDDLE_FOR_EACH_AVR_OP(TWIDDLE_ENTRY)};
#undef TWIDDLE_ENTRY
  SEMANTICS[static_cast<size_t>(op.op)](machine, op);
}

}  // namespace twiddle::avr
