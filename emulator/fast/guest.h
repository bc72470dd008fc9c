// What a core must do for its code to run in blocks.
#pragma once

#include <functional>

#include "emulator/fast/builder.h"

namespace twiddle::fast {

using CostListener = std::function<void(uint32_t address, const Cost& cost)>;

class Guest {
 public:
  struct Passage {
    uint32_t state;
    uint32_t cycles;
  };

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
  // Blocks with that number or a higher one are gone.
  virtual void describe(Builder& builder, uint32_t number) = 0;

  // If it has none, a block's cycles depend on its exit alone.
  virtual bool has_pipeline() const = 0;
  // The core's own number for the pipeline's present state.
  virtual uint32_t timing_state() const = 0;
  // Takes the timing model through a block that began in `state`. Any `listener` hears of each instruction's cost.
  virtual Passage time(uint32_t state, Record record, const CostListener& listener) = 0;
  // Leaves the core's timing as the stepper would after such a block.
  virtual void end_with(uint32_t state, Record record) = 0;
};

}  // namespace twiddle::fast
