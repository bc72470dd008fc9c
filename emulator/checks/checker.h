// Runs one call under the checkers. docs/checks.md says what they find.
#pragma once

#include <any>
#include <memory>

#include "emulator/checks/values.h"
#include "emulator/core/run.h"

namespace twiddle::checks {

// A call of a watched function that has not yet returned.
struct Frame {
  struct Slot {
    uint32_t value;
    bool is_undefined;
  };

  struct Output {
    uint32_t watch;
    uint32_t address;
  };

  uint32_t function;  // Its watch.
  uint32_t return_address;
  uint32_t stack;  // The lowest byte in use, as it must be after the return.
  std::vector<Slot> kept;
  std::vector<Output> outputs;
};

// The part that is the same for every instruction set. The call must have been entered and not yet begun.
class Checker {
 public:
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;
  Checker(Checker&&) = delete;
  Checker& operator=(Checker&&) = delete;
  virtual ~Checker() = default;

  // Backwards too, if the plan keeps a history. `Stop::halted` says that an interrupt came, which is not followed.
  Stop go_to(uint32_t position);

  // In the format of wasm/abi/checks.h.
  std::vector<uint32_t> report() const;
  std::vector<uint8_t> secrets_in(AddressRange range);

 protected:
  struct Return {
    uint32_t address;
    uint32_t stack;
  };

  Checker(Run& run, Plan plan, Platform platform, Scene::Core core, const Call& call);

  // Marks what the caller has left, once the derived class can answer for its core.
  void begin(const Call& call);

  // `step` runs one instruction on a tracker.
  template <class Core, class Step>
  Stop step_to(RunOn<Core>& run, uint32_t end, const Step& step) {
    Core& core = run.core();
    const Progress& progress = core.state.progress;
    while (!core.has_returned()) {
      if (progress.instructions >= end) return Stop::paused;
      scene_.now = {.address = progress.pc, .position = static_cast<uint32_t>(progress.instructions)};
      step();
      if (progress.fault || progress.cycles > progress.quiet_until) [[unlikely]] {
        const uint32_t next = progress.pc;
        if (!run.attend()) return Stop::fault;
        if (progress.pc != next || progress.ending != Stop::paused) return Stop::halted;
      }
      const std::optional<uint32_t> lowest = core.lowest_stack_byte();
      if (lowest && *lowest != scene_.stack_in_use) scene_.move_stack(*lowest);
      if (progress.pc == awaited_ || first_watch_[bucket_of(progress.pc)] != NO_WATCH) arrive();
    }
    return Stop::returned;
  }

  virtual Stop run_to(uint32_t end) = 0;
  virtual void enter(const Call& call) = 0;
  // Of the function whose first instruction is next.
  virtual Return way_back() const = 0;
  virtual std::any save_core() const = 0;
  virtual void restore_core(const std::any& state) = 0;

  Run* run_;
  Scene scene_;

 private:
  static constexpr uint32_t NOWHERE = 1;  // No instruction starts at an odd address.
  static constexpr uint32_t NO_WATCH = UINT32_MAX;
  static constexpr uint32_t BUCKETS = 1 << 15;

  // Only secrets are looked at in the past.
  struct Past {
    std::any core;
    std::array<Marks, SLOTS> marks;
    Shadow::Pages pages;
    uint32_t stack_in_use;
  };

  static uint32_t bucket_of(uint32_t address) { return address / 2 % BUCKETS; }

  void mark_arguments(const Call& call);
  void go_back_to(uint32_t position);
  void arrive();
  bool enter_function(uint32_t number);
  void leave_functions();
  void judge_return(const Frame& frame);
  void judge_results();
  bool is_result_by_chance(unsigned number) const;
  void stop_at_fault();

  Values values_;
  std::vector<uint32_t> first_watch_;  // By bucket.
  std::vector<uint32_t> next_watch_;   // In the same bucket.
  std::vector<Frame> frames_;
  uint32_t awaited_ = NOWHERE;  // The innermost frame's return address.
  History<Past> history_;
};

std::unique_ptr<Checker> new_thumb_checker(const Board& board, Run& run, Memory& memory, const Call& call, Plan plan);
std::unique_ptr<Checker> new_avr_checker(const Board& board, Run& run, Memory& memory, const Call& call, Plan plan);

// What a checker needs of its core, whichever that is.
template <class Core>
class CheckerOn : public Checker {
 protected:
  CheckerOn(Run& run, Memory& memory, const Call& call, Plan plan, Platform platform)
      : Checker(run, std::move(plan), std::move(platform), view_of(typed(run).core().state, memory), call),
        typed_run_(&typed(run)),
        core_(&typed_run_->core()) {}

  void enter(const Call& call) override { core_->enter(call); }
  std::any save_core() const override { return core_->state; }
  void restore_core(const std::any& state) override { core_->state = *std::any_cast<typename Core::State>(&state); }

  RunOn<Core>* typed_run_;
  Core* core_;

 private:
  static RunOn<Core>& typed(Run& run) { return static_cast<RunOn<Core>&>(run); }

  static Scene::Core view_of(Core::State& state, Memory& memory) {
    return {.progress = &state.progress, .registers = state.registers, .cells = state.cells, .memory = &memory};
  }
};

}  // namespace twiddle::checks
