// What the run loop and a core's System, its interrupts and peripherals, have to tell each other.
#pragma once

#include <optional>

#include "emulator/core/progress.h"

namespace twiddle {

// The places in a program that matter to a run from reset.
struct Firmware {
  uint32_t vector_table = 0;
  std::optional<uint32_t> exit_loop;  // Where the C library's `exit` ends, with the status still in its register.
};

// The core has nothing to do before an interrupt.
struct Wait {
  uint64_t until = NEVER;   // The cycle in which one comes.
  bool is_endless = false;  // After it, the code only comes back to wait again.
};

// A timer's ticks are those cycles that `divider` divides, counted from reset.
constexpr uint64_t ticks_between(uint64_t earlier, uint64_t later, uint32_t divider) {
  if (divider == 1) return later - earlier;  // Each access to a peripheral comes here, and dividing is slow.
  return later / divider - earlier / divider;
}

constexpr uint64_t cycle_after_ticks(uint64_t start, uint64_t ticks, uint32_t divider) {
  return (start / divider + ticks) * divider;
}

}  // namespace twiddle
