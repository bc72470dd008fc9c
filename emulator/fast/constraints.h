// What a recording needs blocks to leave to the run loop.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

namespace twiddle::fast {

// Both lists are sorted.
struct Constraints {
  // A run of blocks ends on arriving at any of these.
  std::vector<uint32_t> barriers;
  // Where functions start, for a profile. With any, the stepper takes each call and return, and all that may cross one.
  std::vector<uint32_t> fences;

  bool operator==(const Constraints&) const = default;

  bool is_barrier(uint32_t address) const { return std::ranges::binary_search(barriers, address); }
  bool is_profiling() const { return !fences.empty(); }

  bool has_fence_between(uint32_t first, uint32_t second) const {
    return std::ranges::upper_bound(fences, first) != std::ranges::upper_bound(fences, second);
  }

  bool includes(const Constraints& other) const {
    return std::ranges::includes(barriers, other.barriers) && std::ranges::includes(fences, other.fences);
  }

  Constraints with(const Constraints& other) const {
    Constraints both;
    std::ranges::set_union(barriers, other.barriers, std::back_inserter(both.barriers));
    std::ranges::set_union(fences, other.fences, std::back_inserter(both.fences));
    return both;
  }
};

}  // namespace twiddle::fast
