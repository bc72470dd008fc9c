#pragma once

#include "emulator/avr/semantics/arithmetic.h"
#include "emulator/avr/semantics/control.h"

namespace twiddle::avr {

// Each op of the encoding table is the template of the same name.
template <AvrMachine M>
void execute(M& machine, const Instruction& op) {
  switch (op.op) {
#define TWIDDLE_CASE(name) \
  case Op::name:           \
    return avr::name(machine, op);
    TWIDDLE_FOR_EACH_AVR_OP(TWIDDLE_CASE)
#undef TWIDDLE_CASE
  }
}

}  // namespace twiddle::avr
