// The timing of a Cortex-M core on a board, as one pure function. docs/timing.md gives the rules and their sources.
#pragma once

#include <optional>

#include "emulator/thumb/timing/data_bus.h"
#include "emulator/thumb/timing/prefetch_queue.h"

namespace twiddle::thumb {

// What the last instruction leaves behind for the next one to meet. Empty after a skipped one or a taken branch.
struct Wake {
  bool exists = false;
  bool holds_fetch = false;
  bool wrote_lr = false;
  bool is_load = false;
  bool is_indexed_store = false;
  RegisterMask loaded = 0;
  RegisterMask store_writeback = 0;
  RegisterMask late_results = 0;
  RegisterMask early_result = 0;

  auto operator<=>(const Wake&) const = default;
};

// Cycle 0 is the first after the last instruction. With the distant past forgotten too, a program meets few states.
struct Pipeline {
  PrefetchQueue queue;
  DataBus bus;
  Wake previous;
  int8_t previous_start = 0;
  std::optional<int8_t> target_fetch = 0;  // After a taken branch: when it requests its target.
  bool can_fold_it = false;
  bool is_counting = false;  // A count starts with a function's first instruction, after the call's refill.

  auto operator<=>(const Pipeline&) const = default;
};

struct Transition {
  Pipeline next;
  // How much later the caller's next instruction could start, were this the last.
  Cost cost;
};

Transition step(const Board& board, const Pipeline& pipeline, const Traits& instruction, Event event);

}  // namespace twiddle::thumb
