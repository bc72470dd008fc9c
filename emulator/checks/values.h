// Reads what annotations name, and judges it against their types and bounds.
#pragma once

#include <optional>

#include "emulator/checks/scene.h"

namespace twiddle::checks {

class Values {
 public:
  explicit Values(Scene& scene) : scene_(&scene), arguments_(scene.plan.watches.size()) {}

  // Where a place in memory is now.
  uint32_t address_of(const Place& place) const { return in_registers(place) + place.offset; }

  // Keeps an `in` for the formulas that name it: the pointer of an array, or the value of a number.
  void remember(uint32_t number);

  // Of the watch with this number. `address` is where its place is, if that is in memory.
  void judge(uint32_t number, uint32_t address);

  void declassify(const Watch& watch);

 private:
  uint64_t in_registers(const Place& place) const;
  std::optional<int64_t> read(const Place& place, uint32_t address) const;
  std::optional<int64_t> evaluate(const std::vector<Term>& formula);
  Wrap* wrap_in_registers(const Watch& watch) const;
  void judge_number(uint32_t number, int64_t value, Wrap& wrap, uint32_t index);

  Scene* scene_;
  std::vector<int64_t> arguments_;  // By watch.
  std::vector<int64_t> operands_;
};

}  // namespace twiddle::checks
