// SysTick and the DWT's cycle counter. Neither ticks: each works out its value when it is asked.
#pragma once

#include "emulator/core/firmware.h"

namespace twiddle::thumb {

// Counts down, wraps on reaching 0, and takes its reload value one tick later.
struct SysTick {
  uint64_t since = 0;  // The cycle in which it held `value`.
  uint32_t value = 0;
  uint32_t reload = 0;
  uint32_t divider = 1;  // Cycles for each tick.
  uint32_t control = 0;  // ENABLE, TICKINT and CLKSOURCE.
  bool has_wrapped = false;

  static constexpr uint32_t ENABLE = 1;
  static constexpr uint32_t TICKINT = 2;
  static constexpr uint32_t CLKSOURCE = 4;

  void set_control(uint32_t bits, uint32_t reference_divider) {
    control = bits & (ENABLE | TICKINT | CLKSOURCE);
    divider = (control & CLKSOURCE) != 0 ? 1 : reference_divider;
  }

  uint32_t ticks_to_wrap() const { return value != 0 ? value : reload + 1; }
  bool is_running() const { return (control & ENABLE) != 0 && (value != 0 || reload != 0); }

  uint64_t next_interrupt() const {
    return is_running() && (control & TICKINT) != 0 ? cycle_after_ticks(since, ticks_to_wrap(), divider) : NEVER;
  }

  // Returns whether it has asked for its interrupt on the way.
  bool advance_to(uint64_t now) {
    const uint64_t ticks = is_running() ? ticks_between(since, now, divider) : 0;
    since = now;
    if (ticks == 0) return false;
    if (ticks < ticks_to_wrap()) {
      value = ticks_to_wrap() - ticks;
      return false;
    }
    const uint32_t period = reload + 1;
    value = (period - (ticks - ticks_to_wrap()) % period) % period;
    has_wrapped = true;
    return (control & TICKINT) != 0;
  }
};

struct CycleCounter {
  uint64_t since = 0;
  uint32_t value = 0;
  bool is_enabled = false;  // CYCCNTENA
  bool has_power = false;   // TRCENA

  void advance_to(uint64_t now) {
    if (is_enabled && has_power) value += now - since;
    since = now;
  }
};

}  // namespace twiddle::thumb
