// Blocks count no cycles. Each one that ends appends a record to this log, which the core then times in one go.
#pragma once

#include <array>
#include <span>

#include "emulator/core/machine.h"

namespace twiddle::fast {

struct Record {
  // The block's number and its exit, and how many pairs of operands it has logged.
  uint32_t header;
  // Whatever else its timing depends on.
  uint32_t signature;

  static constexpr unsigned OPERANDS_SHIFT = 24;

  static constexpr uint32_t header_of(uint32_t block, bool has_jumped, uint32_t operand_pairs) {
    return operand_pairs << OPERANDS_SHIFT | block << 1 | (has_jumped ? 1 : 0);
  }

  uint32_t exit() const { return bits(header, 0, OPERANDS_SHIFT); }
  uint32_t block() const { return exit() >> 1; }
  bool has_jumped() const { return bit(header, 0) != 0; }
  uint32_t operand_pairs() const { return header >> OPERANDS_SHIFT; }
};

// Of an instruction whose latency depends on them.
struct Operands {
  uint32_t first;
  uint32_t second;
};

struct Log {
  // It is timed after at most this many, which keeps it in the host's cache.
  static constexpr uint32_t MAX_INSTRUCTIONS = 1 << 14;

  Record* records_end;
  Operands* operands_end;
  std::array<Record, MAX_INSTRUCTIONS> records;
  std::array<Operands, MAX_INSTRUCTIONS> operands;

  std::span<const Record> written() const { return {records.data(), records_end}; }

  void clear() {
    records_end = records.data();
    operands_end = operands.data();
  }
};

}  // namespace twiddle::fast
