// What a recording needs blocks to leave to the run loop.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

#include "emulator/core/memory.h"

namespace twiddle::fast {

// The lists of addresses are sorted.
struct Constraints {
  // A run of blocks ends on arriving at any of these.
  std::vector<uint32_t> barriers;
  // Where functions start, for a profile. With any, the stepper takes each call and return, and all that may cross one.
  std::vector<uint32_t> fences;
  // The stepper takes each instruction that has been seen to hit one of these.
  std::vector<Watchpoint> watchpoints;

  bool operator==(const Constraints&) const = default;

  bool is_barrier(uint32_t address) const { return std::ranges::binary_search(barriers, address); }
  bool is_profiling() const { return !fences.empty(); }

  bool has_fence_between(uint32_t first, uint32_t second) const {
    return std::ranges::upper_bound(fences, first) != std::ranges::upper_bound(fences, second);
  }

  bool includes(const Constraints& other) const {
    return std::ranges::includes(barriers, other.barriers) && std::ranges::includes(fences, other.fences) &&
           (other.watchpoints.empty() || other.watchpoints == watchpoints);
  }

  Constraints with(const Constraints& other) const {
    Constraints both;
    std::ranges::set_union(barriers, other.barriers, std::back_inserter(both.barriers));
    std::ranges::set_union(fences, other.fences, std::back_inserter(both.fences));
    // Zones are too few to keep old watchpoints beside new ones.
    both.watchpoints = other.watchpoints.empty() ? watchpoints : other.watchpoints;
    return both;
  }
};

}  // namespace twiddle::fast
