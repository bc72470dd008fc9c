// Which exceptions are pending and active, and which of them may interrupt which.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace twiddle::thumb {

// Exceptions by number, as in the IPSR and the vector table.
constexpr unsigned THREAD_MODE = 0;
constexpr unsigned RESET = 1;
constexpr unsigned NMI = 2;
constexpr unsigned HARD_FAULT = 3;
constexpr unsigned USAGE_FAULT = 6;
constexpr unsigned SV_CALL = 11;
constexpr unsigned PEND_SV = 14;
constexpr unsigned SYS_TICK = 15;
constexpr unsigned FIRST_IRQ = 16;
constexpr unsigned EXCEPTION_COUNT = FIRST_IRQ + 32;

// A lower priority is the more urgent. The masks have a bit for each exception.
struct Nvic {
  static constexpr int LEAST_URGENT = 256;

  uint64_t enabled = (1U << FIRST_IRQ) - 1;
  uint64_t pending = 0;
  uint64_t active = 0;
  std::array<uint8_t, EXCEPTION_COUNT> priorities{};
  uint8_t grouping = 0;  // PRIGROUP: the bits up to this one only order exceptions that are pending together.

  static constexpr uint64_t mask_of(unsigned exception) { return uint64_t{1} << exception; }

  bool is_pending(unsigned exception) const { return (pending & mask_of(exception)) != 0; }
  int priority_of(unsigned exception) const { return exception == NMI ? -2 : priorities[exception]; }
  int group_of(int priority) const { return priority < 0 ? priority : priority & 0xfe << grouping; }

  // THREAD_MODE if there is none. The lower number wins a tie.
  unsigned most_urgent(uint64_t exceptions) const {
    unsigned best = THREAD_MODE;
    for (; exceptions != 0; exceptions &= exceptions - 1) {
      const unsigned next = std::countr_zero(exceptions);
      if (best == THREAD_MODE || priority_of(next) < priority_of(best)) best = next;
    }
    return best;
  }

  unsigned next_to_take() const { return most_urgent(pending & enabled); }

  // `masked_from` is the priority that PRIMASK, FAULTMASK and BASEPRI hold back.
  bool preempts(unsigned exception, int masked_from) const {
    const int running = active == 0 ? LEAST_URGENT : group_of(priority_of(most_urgent(active)));
    return exception != THREAD_MODE && group_of(priority_of(exception)) < std::min(running, masked_from);
  }
};

}  // namespace twiddle::thumb
