// The blocks that have been built, by address, and all that has been learnt in running them.
#pragma once

#include <memory>

#include "emulator/fast/interpreter.h"
#include "emulator/fast/memo.h"

namespace twiddle::fast {

// A translated region. It runs from one of its blocks until it leaves them or the fuel is too low for another turn
// through them all, and returns the fuel left: a number of instructions. If a guard fails, it returns the complement.
using RegionCode = int32_t(uint32_t entrance, int32_t fuel);

struct CachedBlock {
  explicit CachedBlock(Block built, bool barrier) : is_barrier(barrier), block(std::move(built)), interpreter(block) {}

  uint32_t address() const { return block.address; }
  int32_t length() const { return static_cast<int32_t>(block.length); }

  bool is_barrier;
  bool has_computed_target = false;

  RegionCode* code = nullptr;
  uint32_t entrance = 0;
  int32_t region_length = 0;

  uint32_t runs = 0;  // In the interpreter.
  Block block;
  Interpreter interpreter;
  std::vector<uint32_t> seen_targets;  // If it computes its target.
};

class Cache {
 public:
  static constexpr uint8_t HAS_HAD_BLOCK = UINT8_MAX;

  Cache(Guest& guest, Progress& progress, Memory& memory, const Constraints& constraints);

  Log& log() { return *log_; }
  const Constraints& constraints() const { return *constraints_; }
  Memo& memo() { return memo_; }
  Habits& habits_at(uint32_t address) { return habits_[address]; }
  // By number. Those that have been discarded are null.
  std::span<const std::unique_ptr<CachedBlock>> blocks() const { return blocks_; }

  CachedBlock* find(uint32_t address) {
    CachedBlock* block = recent_[place_of(address)];
    return block != nullptr && block->address() == address ? block : find_elsewhere(address);
  }

  // How often a block could have started here, or HAS_HAD_BLOCK. Addresses that are far apart may share a count.
  uint8_t& visits_at(uint32_t address) { return visits_[address / 2 % visits_.size()]; }
  void forget_visits() { visits_.fill(0); }

  bool is_full() const;
  // Of the code where the core stands. Null if it shows that the other blocks are unsafe.
  CachedBlock* build();
  void discard(uint32_t number);
  void clear();

  // The blocks whose code is no longer in memory.
  std::vector<uint32_t> outdated();

 private:
  static constexpr size_t RECENT = 1 << 15;

  static size_t place_of(uint32_t address) { return address / 2 % RECENT; }
  CachedBlock* find_elsewhere(uint32_t address);

  Guest* guest_;
  Memory* memory_;
  const Constraints* constraints_;
  std::unique_ptr<Log> log_;
  Memo memo_;
  Zones zones_;
  HabitsByAddress habits_;
  Builder builder_;
  std::vector<std::unique_ptr<CachedBlock>> blocks_;
  std::unordered_map<uint32_t, CachedBlock*> by_address_;
  std::array<CachedBlock*, RECENT> recent_{};
  std::array<uint8_t, 1 << 18> visits_{};
  size_t instruction_count_ = 0;  // Of all the blocks that have had a number.
};

}  // namespace twiddle::fast
