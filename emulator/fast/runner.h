// Decides when code runs in blocks, and runs them. The stepper takes whatever they leave, and always the last
// instructions before a limit. docs/speeds.md has the whole design.
#pragma once

#include "emulator/fast/translations.h"

namespace twiddle::fast {

// How much the host allows.
struct Settings {
  Speed speed = Speed::blocks;
  bool is_eager = false;  // Waits for nothing to be hot. Only tests want this.
  uint32_t first_slot = 0;
};

// Instructions run, including those that were run again or in vain.
struct Effort {
  uint64_t interpreted = 0;
  uint64_t translated = 0;
};

class Runner {
 public:
  Runner(std::unique_ptr<Guest> guest, Progress& progress, Memory& memory, Settings settings)
      : guest_(std::move(guest)),
        progress_(&progress),
        memory_(&memory),
        settings_(settings),
        translations_(settings.first_slot) {}

  // For the runs that follow. A profile also needs a listener, which has heard all by the time `report_counts` returns.
  void require(Constraints constraints, CountListener listener = {});
  void report_counts();

  bool is_allowed() const { return settings_.speed != Speed::stepper; }
  // Whether enough has been stepped for blocks to be worth their set-up.
  bool is_awake() const { return cache_ != nullptr; }

  // Whether blocks can run from here, towards the position `end` and without passing `last_cycle`. If not, the stepper
  // is to run until `step_end`, or until it is worth asking again.
  bool prepare(uint64_t end, uint64_t last_cycle);
  uint64_t step_end() const { return step_end_; }
  bool is_worth_asking() {
    return progress_->arrival != Arrival::in_sequence ? visit(1)
                                                      : cache_->visits_at(progress_->pc) == Cache::HAS_HAD_BLOCK;
  }
  void note_stepped(uint64_t instructions) { stepped_ += instructions; }

  // The anchor is the run loop's checkpoint to go back to. It must take one whenever this says so.
  bool needs_new_anchor();
  void forget_anchor() { anchor_position_.reset(); }
  void forget_setback() { setback_ = {}; }
  // After `prepare`. If it returns false, the state is spoilt, and must be replayed from the anchor.
  bool run(bool counts);

  // Whether it has made a module, which the host must compile before the next run.
  bool translate();
  std::span<const uint8_t> translation() const { return translations_.module(); }
  void put_off_translation() { is_translation_due_ = false; }
  bool is_translation_due() const { return is_translation_due_; }
  void stop_translating();

  const Effort& effort() const { return effort_; }

 private:
  // After going back to the anchor, the stepper does from `position` to `end` what blocks could not.
  struct Setback {
    uint64_t position = 0;
    uint64_t end = 0;
    bool blames_block = false;
  };

  // Counts an arrival where the core stands. True if the code there has earned a block.
  bool visit(uint8_t weight) {
    uint8_t& visits = cache_->visits_at(progress_->pc);
    if (visits >= visits_before_block_) return true;
    visits = std::min(visits + weight, Cache::HAS_HAD_BLOCK - 1);
    return false;
  }

  void set_thresholds();
  void make_room();
  bool leave_to_stepper(uint64_t step_end);
  CachedBlock* block_here();
  void discard(const CachedBlock& block);
  void obey(Constraints constraints);
  void clear();
  int32_t dispatch(int32_t fuel, int32_t reserve);
  bool interpret(CachedBlock& block);
  void note_heat(CachedBlock& block);
  void note_computed_jump_to(uint32_t address);
  bool settle(uint32_t instructions, bool counts);
  bool go_back(Setback setback);

  std::unique_ptr<Guest> guest_;
  Progress* progress_;
  Memory* memory_;
  Settings settings_;
  std::unique_ptr<Cache> cache_;  // A short run never needs it.
  Translations translations_;
  Constraints required_;
  Constraints obeyed_;  // By the blocks that exist. They are not rebuilt for every lifted constraint.
  bool obeys_too_many_ = false;
  uint32_t short_runs_ = 0;  // While that has been so.
  CountListener count_listener_;

  Effort effort_;
  uint64_t stepped_ = 0;
  uint8_t visits_before_block_ = 0;
  uint32_t hot_runs_ = 0;
  uint64_t stepped_when_built_ = 0;  // When the latest block was.
  uint8_t evictions_ = 0;
  uint64_t step_end_ = 0;
  uint64_t last_cycle_ = 0;
  uint64_t budget_ = 0;  // In instructions.
  uint32_t cycles_per_instruction_ = 2;
  std::optional<uint32_t> continuation_;  // The address after the last block, if it was cut there for its length.

  std::optional<uint64_t> anchor_position_;
  uint64_t anchor_interval_ = 0;
  Setback setback_;

  uint32_t interpreted_since_hot_ = 0;
  bool has_hot_block_ = false;
  bool is_translation_due_ = false;
};

}  // namespace twiddle::fast
