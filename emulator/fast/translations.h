// The regions that have been translated, and the slots of the host's function table that they take.
#pragma once

#include "emulator/fast/region.h"

namespace twiddle::fast {

class Translations {
 public:
  explicit Translations(uint32_t first_slot) : first_slot_(first_slot) {}

  // Writes a module with a region for every block that has run `hot_runs` times and has none. False if there is no
  // such block, or no free slot. The regions are in use from here on, so it must be compiled, or they cleared.
  bool translate(Cache& cache, const uint32_t& pc, uint32_t hot_runs);
  std::span<const uint8_t> module() const { return module_.bytes(); }
  // Gives up the regions that hold this block.
  void drop(const CachedBlock& block);
  void clear();

 private:
  void release(size_t place);
  RegionCode* code_at(size_t place) const { return pointer_to<RegionCode>(first_slot_ + place); }

  uint32_t first_slot_;
  std::vector<Region> regions_;  // By slot. A free one has no members.
  WasmWriter module_;
};

}  // namespace twiddle::fast
