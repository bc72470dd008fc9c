// Counts where a run's cycles go, in memory that does not grow with its length. wasm/abi/twiddle.h gives the formats.
#pragma once

#include <cstring>
#include <map>

#include "emulator/core/board.h"
#include "emulator/core/call_stack.h"
#include "emulator/core/progress.h"

namespace twiddle {

class Profiler {
 public:
  template <class Core>
  Profiler(std::span<const double> request, const Core& core)
      : Profiler(request, core.state.progress, Core::INSTRUCTION_SET,
                 core.lowest_stack_byte().value_or(core.state.progress.stack.top)) {}

  // An exception may be about to hide where the instruction has led.
  template <class Core>
  void note_before_interlude(const Core& core) {
    before_interlude_ = landing_of(core);
  }

  template <class Core>
  void note_step(Core& core, RegisterUse use) {
    count(progress_->previous_pc, core.previous_cost(), 1);
    const Landing landing = landing_of(core);
    if (progress_->interlude.position == progress_->instructions) [[unlikely]] {
      follow_interlude(landing, use, core.status().flags);
    } else {
      follow(landing, use);
    }
    lowest_sp_ = std::min(lowest_sp_, sp_);
    if (progress_->cycles >= next_sample_) take_samples();
  }

  // Blocks may run while the stack stays as it is, up to the cycle before the next sample.
  bool allows_blocks() const { return stack_.is_in_top_function(progress_->pc); }
  uint64_t last_cycle_for_blocks() const { return next_sample_ - 1; }
  size_t function_count() const { return stack_.starts().size(); }
  std::vector<uint32_t> function_starts() const;

  template <class Core>
  void note_blocks(const Core& core, uint32_t lowest_sp) {
    sp_ = landing_of(core).sp;
    lowest_sp_ = std::min({lowest_sp_, lowest_sp, sp_});
  }

  void count(uint32_t address, const Cost& cost, uint32_t times) {
    uint32_t& first = buckets_[address / 2 % BUCKETS];
    for (uint32_t index = first; index != 0; index = tallies_[index].next) {
      Tally& tally = tallies_[index];
      if (tally.address == address && std::memcmp(&tally.cost, &cost, sizeof(Cost)) == 0) {
        tally.count += times;
        return;
      }
    }
    add_tally(first, {.address = address, .next = first, .count = times, .cost = cost});
  }

  std::span<const double> table(ProfileTable which);

 private:
  static constexpr size_t BUCKETS = 1 << 16;
  static constexpr unsigned LINK_REGISTER = 14;

  struct Landing {
    uint32_t pc;
    uint32_t sp;
    Arrival arrival;
    Signal signal;
  };

  // How often the instruction at an address has had one particular cost.
  struct Tally {
    uint32_t address = 0;
    uint32_t next = 0;  // In its bucket, or 0.
    uint64_t count = 0;
    Cost cost;
  };

  struct Delays {
    uint64_t waiting = 0;
    uint64_t exception = 0;
  };

  Profiler(std::span<const double> request, const Progress& progress, InstructionSet instruction_set, uint32_t sp);

  template <class Core>
  Landing landing_of(const Core& core) const {
    return {.pc = progress_->pc,
            .sp = core.lowest_stack_byte().value_or(sp_),
            .arrival = progress_->arrival,
            .signal = progress_->signal};
  }

  void follow(const Landing& landing, RegisterUse use) {
    const bool has_linked = is_avr_ ? landing.sp < sp_ : (use.writes >> LINK_REGISTER & 1) != 0;
    if (has_linked && landing.arrival == Arrival::by_jump) {
      stack_.call(transfer_to(landing));
    } else if (landing.arrival == Arrival::by_return || !stack_.is_in_top_function(landing.pc)) {
      stack_.jump(transfer_to(landing), landing.arrival == Arrival::by_return);
    }
    sp_ = landing.sp;
  }

  Moment now() const { return {.position = progress_->instructions, .cycle = progress_->cycles}; }

  CallStack::Transfer transfer_to(const Landing& landing) const {
    return {.site = progress_->previous_pc, .target = landing.pc, .sp_before = sp_, .sp = landing.sp, .now = now()};
  }

  void add_tally(uint32_t& first, const Tally& tally);
  void follow_interlude(const Landing& landing, RegisterUse use, uint32_t flags);
  void take_samples();
  void write_costs();

  const Progress* progress_;
  bool is_avr_;
  uint32_t sp_;
  TimelineWindow window_;
  CallStack stack_;
  Landing before_interlude_{};
  std::vector<uint32_t> buckets_;
  std::vector<Tally> tallies_{1};
  std::map<uint32_t, Delays> delays_;
  uint32_t lowest_sp_;  // Since the last sample.
  uint64_t next_sample_;
  std::vector<double> samples_;
  std::vector<double> table_;
};

}  // namespace twiddle
