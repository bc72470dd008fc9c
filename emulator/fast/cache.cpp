#include "emulator/fast/cache.h"

#include <algorithm>

namespace twiddle::fast {
namespace {

constexpr uint32_t MAX_BLOCK_LENGTH = 160;
// Repeating a shorter block at the end of another saves more than it costs.
constexpr int32_t LONG_BLOCK_LENGTH = 12;

// These bound the memory that blocks take, at about 80 MB.
constexpr size_t MAX_BLOCKS = 1 << 14;
constexpr size_t MAX_INSTRUCTIONS = 1 << 18;

}  // namespace

Cache::Cache(Guest& guest, Progress& progress, Memory& memory, const Constraints& constraints)
    : guest_(&guest),
      memory_(&memory),
      constraints_(&constraints),
      log_(std::make_unique_for_overwrite<Log>()),
      memo_(guest),
      zones_(memory, guest.timing_borders(), constraints.watchpoints),
      builder_(progress, zones_, habits_, constraints) {}

CachedBlock* Cache::find_elsewhere(uint32_t address) {
  if (visits_at(address) != HAS_HAD_BLOCK) return nullptr;
  const auto found = by_address_.find(address);
  return found == by_address_.end() ? nullptr : recent_[place_of(address)] = found->second;
}

bool Cache::is_full() const { return blocks_.size() == MAX_BLOCKS || instruction_count_ > MAX_INSTRUCTIONS; }

CachedBlock* Cache::build() {
  const uint32_t number = blocks_.size();
  for (std::optional limit = MAX_BLOCK_LENGTH; limit; limit = builder_.shorter_limit()) {
    builder_.start(*limit);
    guest_->describe(builder_, number);
  }
  Block built = builder_.finish(number);
  visits_at(built.address) = HAS_HAD_BLOCK;
  bool is_safe = true;
  for (const Block::Source& source : built.sources) is_safe &= zones_.protect(source.range);
  if (!is_safe) return nullptr;

  memo_.add_block(built);
  Habits& habits = habits_[built.address];
  const bool is_barrier = constraints_->is_barrier(built.address);
  CachedBlock* block = blocks_.emplace_back(std::make_unique<CachedBlock>(std::move(built), is_barrier)).get();
  block->has_computed_target = block->block.may_jump() && !block->block.fixed_target();
  habits.starts_long_block = block->length() >= LONG_BLOCK_LENGTH;
  instruction_count_ += block->length();
  return by_address_[block->address()] = recent_[place_of(block->address())] = block;
}

void Cache::discard(uint32_t number) {
  const uint32_t address = blocks_[number]->address();
  by_address_.erase(address);
  recent_[place_of(address)] = nullptr;
  blocks_[number].reset();
}

void Cache::clear() {
  blocks_.clear();
  by_address_.clear();
  for (auto& [address, habits] : habits_) habits.starts_long_block = false;
  recent_.fill(nullptr);
  instruction_count_ = 0;
  memo_.clear();
}

std::vector<uint32_t> Cache::outdated() {
  std::vector<uint32_t> numbers;
  if (!memory_->may_code_have_changed()) return numbers;
  const auto is_changed = [&](const Block::Source& source) {
    return source.word != Block::Source::word_in(*memory_, source.range);
  };
  for (const auto& cached : blocks_) {
    if (cached && std::ranges::any_of(cached->block.sources, is_changed)) numbers.push_back(cached->block.number);
  }
  return numbers;
}

}  // namespace twiddle::fast
