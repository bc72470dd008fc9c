#pragma once

#include <array>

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
// A switch would join them into one function, which a browser takes longer to optimise than most runs last.
template <ThumbMachine M>
void execute(M& machine, const Instruction& op) {
#define TWIDDLE_ENTRY(name) &thumb::name<M>,
  static constexpr std::array SEMANTICS{TWIDDLE_FOR_EACH_THUMB_OP(TWIDDLE_ENTRY)};
#undef TWIDDLE_ENTRY
  SEMANTICS[static_cast<size_t>(op.op)](machine, op);
}

}  // namespace twiddle::thumb
