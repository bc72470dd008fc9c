#include "emulator/fast/runner.h"

#include <algorithm>

namespace twiddle::fast {
namespace {

// Each speed costs more to set up than the one before it, so code earns it by running.
constexpr uint64_t STEPPED_BEFORE_BLOCKS = 30'000;
constexpr uint8_t VISITS_BEFORE_BLOCK = 6;
constexpr uint32_t RUNS_BEFORE_TRANSLATION = 400;
// Those two suit a small program. In a large one most code is only warm, and a block costs as much to build as to step
// some hundreds of times. So they rise as blocks are built.
constexpr uint32_t BLOCKS_PER_FURTHER_VISIT = 32;
constexpr uint32_t BLOCKS_PER_FURTHER_RUN = 2;
// A full cache keeps its blocks until this much has been stepped beside them, and twice as long each time after that.
constexpr uint64_t STEPPED_BEFORE_EVICTION = 1 << 25;
// Waiting lets a hot block's neighbours join it in one module.
constexpr uint32_t INTERPRETED_BEFORE_TRANSLATION = 200'000;

constexpr uint8_t MAX_SETBACKS = 12;
// So many runs of fewer instructions than this cost about as much as building and compiling the blocks again.
constexpr uint32_t MAX_SHORT_RUNS = 200'000;
constexpr uint32_t SHORT_RUN = 1000;
constexpr uint32_t MAX_CYCLES_PER_INSTRUCTION = 64;
constexpr size_t MAX_SEEN_TARGETS = 64;

// A setback costs the run since the anchor, so anchors come close together after one, and then ever further apart.
constexpr uint64_t MIN_ANCHOR_INTERVAL = 1 << 12;
constexpr uint64_t MAX_ANCHOR_INTERVAL = 1 << 22;

// When only the log's size ends a run of blocks, it ends early enough for any region to fit.
constexpr int32_t LOG_RESERVE = 1000;

}  // namespace

void Runner::require(Constraints constraints, CountListener listener) {
  count_listener_ = std::move(listener);
  required_ = std::move(constraints);
  if (!obeyed_.includes(required_)) obey(obeyed_.with(required_));
  obeys_too_many_ = obeyed_ != required_;
}

void Runner::obey(Constraints constraints) {
  if (cache_) clear();
  if (constraints.watchpoints != obeyed_.watchpoints) cache_.reset();  // Its zones follow them.
  obeyed_ = std::move(constraints);
  obeys_too_many_ = false;
  short_runs_ = 0;
}

void Runner::report_counts() {
  if (cache_ && count_listener_) cache_->memo().report_counts(count_listener_);
}

void Runner::set_thresholds() {
  const size_t built = cache_->blocks().size();
  const size_t visits =
      std::min<size_t>(VISITS_BEFORE_BLOCK + built / BLOCKS_PER_FURTHER_VISIT, Cache::HAS_HAD_BLOCK - 1);
  visits_before_block_ = settings_.is_eager ? 0 : visits;
  if (cache_->is_full()) visits_before_block_ = Cache::HAS_HAD_BLOCK;
  hot_runs_ = settings_.is_eager ? 1 : RUNS_BEFORE_TRANSLATION + built / BLOCKS_PER_FURTHER_RUN;
}

// The program may have moved on from the code that filled the cache.
void Runner::make_room() {
  if (!settings_.is_eager && stepped_ - stepped_when_built_ < STEPPED_BEFORE_EVICTION << evictions_) return;
  evictions_++;
  clear();
  cache_->forget_visits();
}

bool Runner::leave_to_stepper(uint64_t step_end) {
  step_end_ = std::min(step_end_, step_end);
  return false;
}

bool Runner::prepare(uint64_t end, uint64_t last_cycle) {
  const uint64_t position = progress_->instructions;
  step_end_ = position < setback_.position ? std::min(end, setback_.position) : end;
  if (!settings_.is_eager && stepped_ < STEPPED_BEFORE_BLOCKS) {
    return leave_to_stepper(position + STEPPED_BEFORE_BLOCKS - stepped_);
  }
  if (short_runs_ > MAX_SHORT_RUNS) obey(required_);
  if (!cache_) {
    cache_ = std::make_unique<Cache>(*guest_, *progress_, *memory_, obeyed_);
    set_thresholds();
  }
  if (cache_->is_full()) make_room();
  if (progress_->quiet_until == 0 || !guest_->can_enter()) return leave_to_stepper(position + 1);
  for (const uint32_t number : cache_->outdated()) discard(*cache_->blocks()[number]);

  if (position >= setback_.position && position < setback_.end) {
    // Built again here and now, the block learns what it had got wrong.
    if (position == setback_.position && std::exchange(setback_.blames_block, false)) {
      if (const CachedBlock* block = cache_->find(progress_->pc)) discard(*block);
      block_here();
    }
    return leave_to_stepper(setback_.end);
  }
  if (position >= setback_.end) setback_ = {};

  const CachedBlock* block = block_here();
  if (block == nullptr) return false;
  if (block->length() == 0) return leave_to_stepper(position + 1);
  last_cycle_ = std::min(last_cycle, progress_->quiet_until);
  const uint64_t quiet_cycles = last_cycle_ - std::min(last_cycle_, progress_->cycles);
  budget_ = std::min(step_end_ - position, quiet_cycles / cycles_per_instruction_);
  return std::cmp_greater_equal(budget_, block->length());
}

CachedBlock* Runner::block_here() {
  if (CachedBlock* block = cache_->find(progress_->pc)) return block;
  if (cache_->is_full()) return nullptr;
  // The stepper counts only jumps. Code that a block leads to may have run far more often, so its visits weigh more.
  const uint8_t weight = visits_before_block_ / VISITS_BEFORE_BLOCK;
  if (continuation_ != progress_->pc && !visit(weight)) return nullptr;
  CachedBlock* block = cache_->build();
  if (block == nullptr) clear();
  stepped_when_built_ = stepped_;
  set_thresholds();
  return block;
}

void Runner::discard(const CachedBlock& block) {
  Habits& habits = cache_->habits_at(block.address());
  if (habits.setbacks++ == MAX_SETBACKS && !settings_.is_eager) habits.is_shunned = true;
  translations_.drop(block);
  cache_->discard(block.block.number);
}

void Runner::clear() {
  report_counts();
  translations_.clear();
  cache_->clear();
  has_hot_block_ = is_translation_due_ = false;
  set_thresholds();
}

bool Runner::needs_new_anchor() {
  if (anchor_position_ && progress_->instructions < *anchor_position_ + anchor_interval_) return false;
  anchor_position_ = progress_->instructions;
  anchor_interval_ = std::clamp(2 * anchor_interval_, MIN_ANCHOR_INTERVAL, MAX_ANCHOR_INTERVAL);
  return true;
}

bool Runner::run(bool counts) {
  const bool is_long = budget_ > Log::MAX_INSTRUCTIONS;
  const auto fuel = static_cast<int32_t>(is_long ? Log::MAX_INSTRUCTIONS : budget_);
  const uint64_t interpreted_before = effort_.interpreted;
  const int32_t left = dispatch(fuel, is_long ? LOG_RESERVE : 0);
  const uint32_t instructions = fuel - (left >= 0 ? left : ~left);
  effort_.translated += instructions - (effort_.interpreted - interpreted_before);
  if (left >= 0) return settle(instructions, counts);
  const uint64_t position = progress_->instructions + instructions;
  return go_back({.position = position, .end = position + 1, .blames_block = true});
}

// Returns as a RegionCode does.
int32_t Runner::dispatch(int32_t fuel, int32_t reserve) {
  cache_->memo().start(cache_->log());
  const auto can_run = [&](const CachedBlock* next) {
    return next != nullptr && next->length() != 0 && !next->is_barrier && fuel > reserve && fuel >= next->length();
  };
  for (CachedBlock* block = cache_->find(progress_->pc);;) {
    const bool is_interpreted = block->code == nullptr || fuel < block->region_length;
    if (is_interpreted) {
      if (!interpret(*block)) return ~fuel;
      fuel -= block->length();
    } else {
      fuel = block->code(block->entrance, fuel);
    }
    CachedBlock* next = cache_->find(progress_->pc);
    const bool goes_on = can_run(next);
    if (is_interpreted && (block->block.flags_set & ~(goes_on ? next->block.flags_replaced() : 0)) != 0) {
      block->interpreter.set_flags();
    }
    if (!goes_on) return fuel;
    block = next;
  }
}

[[gnu::always_inline]] inline bool Runner::interpret(CachedBlock& block) {
  const Interpreter& interpreter = block.interpreter;
  if (!interpreter.run()) return false;
  effort_.interpreted += block.length();
  if (block.code == nullptr && settings_.speed == Speed::translation) {
    note_heat(block);
    note_computed_jump_to(block.address());
  }
  const bool has_jumped = interpreter.has_jumped();
  cache_->memo().pass(cache_->log(), block.block.exit(has_jumped), interpreter.signature());
  progress_->pc = has_jumped ? interpreter.target() : block.block.next;
  return true;
}

void Runner::note_heat(CachedBlock& block) {
  has_hot_block_ |= ++block.runs >= hot_runs_;
  interpreted_since_hot_ += has_hot_block_ ? block.length() : 0;
}

// If the block that ran last computes its target, a region will look for this one after it.
[[gnu::noinline]] void Runner::note_computed_jump_to(uint32_t address) {
  const std::span<const Record> records = cache_->log().written();
  if (records.empty() || !records.back().has_jumped()) return;
  CachedBlock& from = *cache_->blocks()[records.back().block()];
  std::vector<uint32_t>& seen = from.seen_targets;
  if (from.has_computed_target && seen.size() < MAX_SEEN_TARGETS && std::ranges::find(seen, address) == seen.end()) {
    seen.push_back(address);
  }
}

// Does for all the blocks that have run what the stepper does after each instruction.
bool Runner::settle(uint32_t instructions, bool counts) {
  const uint64_t start = progress_->instructions;
  const uint32_t cycles = cache_->memo().finish(cache_->log());
  progress_->cycles += cycles;
  if (progress_->stack.lowest < progress_->stack.floor)
    return go_back({.position = start, .end = start + instructions});
  if (progress_->cycles > last_cycle_) {
    const uint32_t seen = cycles / instructions + 1;
    cycles_per_instruction_ = std::min(std::max(seen, cycles_per_instruction_ + 1), MAX_CYCLES_PER_INSTRUCTION);
    return go_back({.position = start, .end = start + instructions});
  }

  if (counts) cache_->memo().count(cache_->log());
  if (cache_->memo().is_count_crowded()) report_counts();
  if (obeys_too_many_ && instructions < SHORT_RUN) short_runs_++;

  const Record last = cache_->log().records_end[-1];
  const Block& block = cache_->blocks()[last.block()]->block;
  progress_->instructions += instructions;
  progress_->previous_pc = block.last_address;
  progress_->arrival = last.has_jumped() ? block.arrival_at_target : block.arrival_at_next;
  continuation_ = block.may_jump() ? std::nullopt : std::optional(block.next);
  is_translation_due_ =
      has_hot_block_ && (settings_.is_eager || interpreted_since_hot_ > INTERPRETED_BEFORE_TRANSLATION);
  return true;
}

bool Runner::go_back(Setback setback) {
  setback_ = setback;
  anchor_interval_ = MIN_ANCHOR_INTERVAL;
  return false;
}

bool Runner::translate() {
  has_hot_block_ = is_translation_due_ = false;
  interpreted_since_hot_ = 0;
  return translations_.translate(*cache_, progress_->pc, hot_runs_);
}

void Runner::stop_translating() {
  settings_.speed = std::min(settings_.speed, Speed::blocks);
  translations_.clear();
}

}  // namespace twiddle::fast
