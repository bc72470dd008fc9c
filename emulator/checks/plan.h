// What the host wants checked. wasm/abi/checks.h gives the format.
#pragma once

#include <span>
#include <vector>

#include "emulator/checks/tracked.h"
#include "emulator/core/board.h"

namespace twiddle::checks {

// How some memory stands when the call begins. A later area overrides an earlier one.
struct Area {
  AddressRange range;
  AreaKind kind;
};

struct Place {
  std::vector<uint32_t> registers;  // Most significant first. For memory, they are the pointer.
  uint32_t lowest_bit = 0;
  uint32_t bits = 0;
  bool is_signed = false;
  bool is_memory = false;
  uint32_t offset = 0;
};

// One step of a formula, in postfix order.
struct Term {
  TermKind kind;
  int64_t number = 0;  // The constant, or the number of the watch that holds an argument.
  Place place;
};

// An annotation, or the start of a function.
struct Watch {
  WatchKind kind;
  uint32_t address;
  bool above_label;
  uint32_t peak;  // Watches that share this number are tallied together.
  uint32_t bits;
  bool is_signed;
  bool may_wrap;
  uint32_t length;  // 0 unless it is an array.
  int64_t low;
  int64_t high;
  Place place;  // Without registers, unless the value is just this.
  std::vector<Term> formula;
};

struct Plan {
  explicit Plan(std::span<const uint32_t> words);

  Marks followed = 0;        // The mask whose way is to be recorded, if any.
  uint32_t listed_bits = 0;  // Additions and subtractions of this width are reported if they wrap.
  bool keeps_history = false;
  bool is_result_declared = false;
  uint32_t peak_count = 0;
  std::vector<uint32_t> secret_arguments;
  std::vector<uint32_t> result_registers;
  std::vector<Area> areas;
  std::vector<AddressRange> results;
  std::vector<Watch> watches;
};

}  // namespace twiddle::checks
