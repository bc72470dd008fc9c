#include "emulator/thumb/timing/pipeline.h"

#include <algorithm>

namespace twiddle::thumb {
namespace {

constexpr RegisterMask SP_AND_LR = 1U << SP | 1U << LR;

// The first cycle in which the next instruction could start, if its own fetch and operands held nothing up.
int earliest_next_start(const Pipeline& pipeline) {
  return pipeline.target_fetch ? std::max(1, *pipeline.target_fetch + 3) : 0;
}

Wake wake_of(const Traits& instruction) {
  const bool is_load = instruction.kind == Kind::load;
  const bool is_store = instruction.kind == Kind::store;
  return {.exists = true,
          .holds_fetch = instruction.holds_fetch,
          .wrote_lr = (instruction.results >> LR & 1) != 0,
          .is_load = is_load,
          .is_indexed_store = is_store && instruction.is_indexed,
          .loaded = is_load ? instruction.results : RegisterMask{},
          .store_writeback = is_store && instruction.has_slow_writeback ? instruction.base : RegisterMask{},
          .late_results = instruction.late_results,
          .early_result = instruction.early_result};
}

// L4: an address is formed in decode, before the result of the instruction ahead has been written.
bool waits_for_address(const Wake& previous, const Traits& instruction) {
  if (instruction.kind == Kind::store && (previous.store_writeback & instruction.base) != 0) return true;
  return (previous.late_results & instruction.address_sources) != 0;
}

// L2, L3: whether an instruction starts in the data cycle of the access before it.
bool starts_behind_access(const Wake& previous, const Traits& instruction, bool is_skipped) {
  if (instruction.kind == Kind::nop) return previous.is_load || previous.is_indexed_store;
  if (!previous.is_load) return false;
  if (is_skipped) return true;
  const bool is_single_access = instruction.kind == Kind::load || instruction.kind == Kind::store;
  return is_single_access && !instruction.has_slow_writeback &&
         (previous.loaded & (instruction.address_sources | SP_AND_LR)) == 0;
}

// B4
bool can_host_it(const Traits& instruction) {
  return instruction.size == 2 && (instruction.kind == Kind::alu || instruction.kind == Kind::nop);
}

// One instruction's way through the pipeline.
class Passage {
 public:
  Passage(const BusTiming& board, const Pipeline& pipeline, const Traits& instruction, Event event)
      : board_(board), before_(pipeline), instruction_(instruction), event_(event), next_(pipeline) {}

  Transition run() {
    fetch();
    if (instruction_.kind == Kind::it && before_.can_fold_it && decodable_ < before_.previous_start) return fold();
    issue();
    const int end = start_ + duration();
    next_.target_fetch.reset();
    if (event_.taken != 0) {
      next_.target_fetch = static_cast<int8_t>(target_fetch_cycle(end) - end);
      cost_.add(CostReason::branch_taken, earliest_next_start(next_));
    } else if (instruction_.fetches_target_early) {
      next_.queue.occupy(start_ - 1, 1);
      if (event_.skipped == 0) cost_.add(CostReason::branch_not_taken, 0);
    }
    next_.previous = event_.skipped != 0 || event_.taken != 0 ? Wake{} : wake_of(instruction_);
    next_.can_fold_it = can_host_it(instruction_);
    next_.previous_start = static_cast<int8_t>(start_ - end);
    return finish(end);
  }

 private:
  bool ends_on_word_boundary() const { return instruction_.is_word_aligned == (instruction_.size == 4); }

  void fetch() {
    // In sequence, the word that an instruction starts in the middle of has been fetched already.
    int words = instruction_.is_word_aligned || instruction_.size == 4 ? 1 : 0;
    if (before_.target_fetch) {
      next_.queue.restart(*before_.target_fetch);
      if (!instruction_.is_word_aligned) words++;
    }
    decodable_ = next_.queue.take(words);
  }

  // B4: the `it` runs in the same cycle as the instruction before it, and leaves no wake of its own.
  Transition fold() {
    next_.queue.release(ends_on_word_boundary(), before_.previous_start);
    next_.can_fold_it = false;
    cost_.add(CostReason::folded, -1);
    return finish(0);
  }

  // Finds the cycle in which the instruction starts to execute.
  void issue() {
    const Wake& previous = before_.previous;
    const bool is_skipped = event_.skipped != 0;
    const bool waits = !is_skipped && waits_for_address(previous, instruction_);
    int ready = earliest_next_start(before_);
    const auto move_by = [&](int cycles, CostReason reason) {
      ready += cycles;
      cost_.add(reason, cycles);
    };
    if (waits) {
      move_by(1, CostReason::address_wait);
    } else if (starts_behind_access(previous, instruction_, is_skipped)) {
      move_by(-1, CostReason::behind_access);
    } else if (!is_skipped && (previous.early_result & instruction_.early_addend) != 0) {
      move_by(-1, CostReason::multiply_overlap);
    }
    start_ = std::max(ready, decodable_ + 1);
    if (before_.is_counting) cost_.add_if_any(CostReason::fetch_wait, start_ - ready);

    // F2: the queue learns of its free room a cycle ahead, unless the pipeline was held.
    next_.queue.release(ends_on_word_boundary(), waits || previous.holds_fetch ? start_ : start_ - 1);
  }

  // The cycles from its start to its end.
  int duration() {
    const auto takes = [&](int cycles, CostReason reason) {
      cost_.add(reason, cycles - 1);
      return cycles;
    };
    if (event_.skipped != 0) return takes(1, CostReason::skipped);
    switch (instruction_.kind) {
      case Kind::load:
      case Kind::store:
      case Kind::multiple:
        return transfer() - start_;
      case Kind::multiply_accumulate:
        return takes(2, CostReason::multiply_accumulate);
      case Kind::register_pair:
        return takes(2, CostReason::register_pair);
      case Kind::long_multiply:
        return takes(event_.latency, CostReason::long_multiply);
      case Kind::divide:
        return takes(event_.latency, CostReason::divide);
      default:
        return 1;
    }
  }

  // L1, L5, L6, L8: returns the first cycle after the instruction.
  int transfer() {
    const bool is_single_store = instruction_.kind == Kind::store;
    const bool is_buffered = is_single_store && !instruction_.is_indexed;
    CostReason reason = instruction_.kind == Kind::load ? CostReason::load : CostReason::multiple;
    if (is_single_store) reason = is_buffered ? CostReason::buffered_store : CostReason::indexed_store;
    const int data_cycles = is_buffered ? 0 : instruction_.transfers;
    cost_.add(reason, data_cycles);
    cost_.add_if_any(CostReason::misaligned, event_.misaligned_cycles);

    const int beats = instruction_.transfers + event_.misaligned_cycles;
    const DataBus::Slot slot = next_.bus.transfer(board_, start_, beats, instruction_.is_store, event_, cost_);
    if (board_.shared_flash && static_cast<Bus>(event_.bus) == Bus::code) next_.queue.occupy(slot.first_cycle, beats);
    const int wait_states = is_single_store ? 0 : slot.wait_states;  // The write buffer hides a store's.
    cost_.add_if_any(slot.wait_reason, wait_states);
    return slot.first_cycle + 1 + data_cycles + event_.misaligned_cycles + wait_states;
  }

  // B1, B3
  int target_fetch_cycle(int end) const {
    const int first_decode = before_.previous.exists ? std::max<int>(decodable_, before_.previous_start) : start_ - 1;
    switch (instruction_.target) {
      case Target::in_decode:
        return first_decode;
      case Target::from_lr:
        return before_.previous.wrote_lr ? start_ : first_decode;
      case Target::after_alu:
        return start_ + 1;
      case Target::after_load:
        return end;
      case Target::after_lookup:
        return end + 1;
      default:
        return start_;
    }
  }

  // Makes `end` the new cycle 0, and forgets all that cannot matter any more.
  Transition finish(int end) {
    constexpr int EARLIEST_RELEASE = -2;  // An instruction that starts in cycle -1 frees its room the cycle before.
    if (next_.target_fetch) {
      next_.queue.forget_requests();
      next_.previous_start = 0;
    }
    next_.queue.rebase(end, next_.target_fetch.value_or(std::min<int>(next_.previous_start, EARLIEST_RELEASE)));
    next_.bus.rebase(board_, end);
    // A branch may restart the queue before old busy slots, which push its fetches into the present.
    if (!board_.shared_flash || !next_.queue.has_busy_slots()) {
      next_.queue.forget_distant_past();
      next_.previous_start = std::max<int8_t>(next_.previous_start, PrefetchQueue::LONG_AGO + 1);
      if (next_.target_fetch) next_.target_fetch = std::max(*next_.target_fetch, PrefetchQueue::LONG_AGO);
    }
    next_.is_counting = true;
    return {.next = next_, .cost = cost_};
  }

  BusTiming board_;
  Pipeline before_;
  Traits instruction_;
  Event event_;
  Pipeline next_;
  Cost cost_;
  int decodable_ = 0;
  int start_ = 0;
};

// T1 to T4
Cost two_stage_cost(const Traits& instruction, Event event) {
  Cost cost;
  if (instruction.transfers != 0) {
    cost.add(instruction.kind == Kind::multiple ? CostReason::multiple : CostReason::data_access,
             instruction.transfers);
  }
  if (instruction.system_cycles != 0) {
    cost.add(CostReason::system, instruction.system_cycles);
  } else if (event.taken != 0) {
    cost.add(CostReason::branch_taken, instruction.size == 4 || instruction.target == Target::after_load ? 2 : 1);
  } else if (instruction.kind == Kind::branch) {
    cost.add(CostReason::branch_not_taken, 0);
  }
  return cost;
}

}  // namespace

Transition step(const Board& board, const Pipeline& pipeline, const Traits& instruction, Event event) {
  if (board.core.two_stage) return {.next = pipeline, .cost = two_stage_cost(instruction, event)};
  return Passage(board.bus, pipeline, instruction, event).run();
}

}  // namespace twiddle::thumb
