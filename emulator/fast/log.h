// What a run of blocks leaves behind, beside the core's state.
#pragma once

#include <array>
#include <span>

#include "emulator/core/machine.h"

namespace twiddle::fast {

// A block that has run. On a core with no pipeline, a region logs only its last, unless it is being profiled.
struct Record {
  uint16_t state;  // Of the pipeline before it, as the memo names it.
  uint16_t exit;
  uint32_t signature;  // Whatever else its timing depends on. Left as it was if there is nothing.

  static constexpr uint16_t exit_of(uint32_t block, bool has_jumped) { return block << 1 | (has_jumped ? 1 : 0); }

  uint32_t block() const { return exit >> 1; }
  bool has_jumped() const { return exit % 2 != 0; }
};

struct Log {
  // A run of blocks has at most this many, which keeps the records in the host's cache.
  static constexpr uint32_t MAX_INSTRUCTIONS = 1 << 15;

  // Once a block's timing is not in the memo, the state stays UNKNOWN_STATE and the cycles stand still.
  uint32_t state;
  uint32_t cycles;
  Record* records_end;
  std::array<Record, MAX_INSTRUCTIONS> records;

  std::span<Record> written() { return {records.data(), records_end}; }
};

constexpr uint16_t UNKNOWN_STATE = 0;

}  // namespace twiddle::fast
