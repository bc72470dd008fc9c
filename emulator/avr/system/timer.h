// Timer/Counter1 in its normal mode. It does not tick: it works out its count when it is asked.
#pragma once

#include <array>

#include "emulator/core/firmware.h"

namespace twiddle::avr {

struct Timer {
  // By the bits CS12:0. The two values beyond these choose a pin as the clock.
  static constexpr std::array<uint32_t, 6> DIVIDERS{0, 1, 8, 64, 256, 1024};
  static constexpr uint32_t PERIOD = 1 << 16;

  uint64_t since = 0;  // The cycle in which it held `count`.
  uint16_t count = 0;
  uint8_t clock_select = 0;
  uint8_t high_byte = 0;        // TEMP, by which the two bytes of the count move at one time.
  bool has_overflowed = false;  // TOV1
  bool interrupts = false;      // TOIE1

  bool is_asking() const { return has_overflowed && interrupts; }

  uint64_t next_interrupt() const {
    const bool will_ask = clock_select != 0 && interrupts && !has_overflowed;
    return will_ask ? cycle_after_ticks(since, PERIOD - count, DIVIDERS[clock_select]) : NEVER;
  }

  void advance_to(uint64_t now) {
    const uint64_t total = count + (clock_select != 0 ? ticks_between(since, now, DIVIDERS[clock_select]) : 0);
    if (total >= PERIOD) has_overflowed = true;
    count = total % PERIOD;
    since = now;
  }
};

}  // namespace twiddle::avr
