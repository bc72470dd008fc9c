#pragma once

#include "emulator/thumb/semantics/arithmetic.h"
#include "emulator/thumb/semantics/bit_fields.h"
#include "emulator/thumb/semantics/control.h"
#include "emulator/thumb/semantics/float_registers.h"
#include "emulator/thumb/semantics/lanes.h"
#include "emulator/thumb/semantics/memory.h"
#include "emulator/thumb/semantics/products.h"
#include "emulator/thumb/semantics/system.h"

namespace twiddle::thumb {

// Runs an instruction whose condition has passed. Each op of the encoding table is the template of the same name.
template <ThumbMachine M>
void execute(M& machine, const Instruction& op) {
  switch (op.op) {
#define TWIDDLE_CASE(name) \
  case Op::name:           \
    return thumb::name(machine, op);
    TWIDDLE_FOR_EACH_THUMB_OP(TWIDDLE_CASE)
#undef TWIDDLE_CASE
  }
}

}  // namespace twiddle::thumb
