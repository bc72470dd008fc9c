// Checkpoints of a run. The emulator is deterministic, so any moment is a checkpoint and a short replay away.
#pragma once

#include <algorithm>
#include <vector>

#include "emulator/core/memory.h"

namespace twiddle {

template <class State>
class History {
 public:
  struct Checkpoint {
    State state;
    Memory::Snapshot memory;
  };

  // The capacity is even, and holds the budget even if every page changes between checkpoints.
  explicit History(uint32_t writable_bytes)
      : capacity_(std::clamp<size_t>(BUDGET_BYTES / std::max(writable_bytes, 1U), 4, MAX_CHECKPOINTS) & ~size_t{1}) {}

  // Forgets everything. The next checkpoint is due at `position`.
  void restart(uint64_t position) {
    checkpoints_.clear();
    origin_ = position;
    interval_ = CHECKPOINT_INTERVAL;
  }

  uint64_t next_due() const { return origin_ + checkpoints_.size() * interval_; }

  // A full history drops every other checkpoint, so a run of any length stays within the budget.
  void add(Checkpoint checkpoint) {
    if (checkpoints_.size() == capacity_) {
      for (size_t kept = 1; kept < capacity_ / 2; kept++) checkpoints_[kept] = std::move(checkpoints_[2 * kept]);
      checkpoints_.resize(capacity_ / 2);
      interval_ *= 2;
    }
    checkpoints_.push_back(std::move(checkpoint));
  }

  // The last checkpoint at or before `position`, else the first, or null if there are none.
  const Checkpoint* nearest(uint64_t position) const {
    if (checkpoints_.empty()) return nullptr;
    const uint64_t index = (std::max(position, origin_) - origin_) / interval_;
    return &checkpoints_[std::min<uint64_t>(index, checkpoints_.size() - 1)];
  }

 private:
  static constexpr uint32_t BUDGET_BYTES = 64 << 20;
  static constexpr size_t MAX_CHECKPOINTS = 256;

  size_t capacity_;
  uint64_t origin_ = 0;
  uint64_t interval_ = CHECKPOINT_INTERVAL;
  std::vector<Checkpoint> checkpoints_;
};

}  // namespace twiddle
