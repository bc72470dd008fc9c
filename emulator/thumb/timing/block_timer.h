// The pipeline model, memoised for whole blocks. What a block costs depends on the pipeline's state before it, its
// exit and its signature, and a program shows few such combinations.
#pragma once

#include "emulator/fast/builder.h"
#include "emulator/thumb/timing/automaton.h"

namespace twiddle::thumb {

class BlockTimer {
 public:
  static constexpr unsigned LATENCY_BITS = 4;

  // How to get one instruction's event from a signature.
  struct Step {
    uint32_t traits;
    fast::Observation runs;
    bool jumps = false;
    uint8_t alignment = 0;  // 0 unless it accesses memory.
    fast::Observation zone{};
    fast::Observation misalignment{};
    fast::Observation latency{};
  };

  // An instruction whose operands are logged.
  struct Latency {
    Instruction op;
    uint8_t lowest_bit;
  };

  struct Plan {
    std::vector<Step> steps;
    std::vector<Latency> latencies;
  };

  BlockTimer(const BusTiming& bus, Automaton& automaton) : bus_(&bus), automaton_(&automaton) { clear(); }

  Plan& start_plan(uint32_t block);
  // Moves `position` over the logged blocks, and returns their cycles.
  uint32_t advance(Automaton::Position& position, const fast::Log& log, const fast::Zones& zones);
  void clear();

 private:
  struct alignas(32) Entry {
    uint64_t key = UINT64_MAX;  // The record.
    uint32_t state = 0;
    uint32_t cycles = 0;
    Automaton::Position next;
  };

  Entry& entry_for(uint64_t key, uint32_t state);
  const Entry& add_entry(fast::Record record, uint32_t state, const fast::Zones& zones);

  const BusTiming* bus_;
  Automaton* automaton_;
  std::vector<Plan> plans_;
  std::vector<Entry> entries_;  // A hash table with linear probing.
  size_t entry_count_ = 0;
};

}  // namespace twiddle::thumb
