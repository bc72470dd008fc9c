// What a core must do for its code to run in blocks.
#pragma once

#include "emulator/fast/builder.h"

namespace twiddle::fast {

class Guest {
 public:
  Guest() = default;
  Guest(const Guest&) = delete;
  Guest& operator=(const Guest&) = delete;
  Guest(Guest&&) = delete;
  Guest& operator=(Guest&&) = delete;
  virtual ~Guest() = default;

  // The addresses at which the cost of an access may change.
  virtual std::vector<uint32_t> timing_borders() const = 0;
  // Whether a block may start in the present state.
  virtual bool can_enter() const = 0;
  // Gives the builder instructions for as long as it takes them, and remembers how to time them as block `number`.
  virtual void describe(Builder& builder, uint32_t number) = 0;
  // Adds the cycles of the logged blocks, and leaves the timing state as the stepper would.
  virtual void time(const Log& log, const Zones& zones) = 0;
  // Block numbers will be used again.
  virtual void forget_blocks() = 0;
};

}  // namespace twiddle::fast
