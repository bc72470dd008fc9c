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
    uint8_t usual_latency = 0;  // Where the signature has 0 for it.
  };

  // A long one, whose operands are logged.
  struct Multiplication {
    Instruction op;
    uint8_t lowest_bit;
  };

  struct Plan {
    std::vector<Step> steps;
    std::vector<Multiplication> multiplications;
  };

  BlockTimer(const BusTiming& bus, Automaton& automaton) : bus_(&bus), automaton_(&automaton) { clear(); }

  Plan& start_plan(uint32_t block);
  // Moves `position` over the logged blocks, and returns their cycles.
  uint32_t advance(Automaton::Position& position, const fast::Log& log, const fast::Zones& zones);
  void clear();

 private:
  static constexpr uint64_t UNUSED = UINT64_MAX;

  struct alignas(32) Entry {
    uint64_t key = UNUSED;  // The record.
    uint32_t state = 0;
    uint32_t place = 0;
    uint32_t cycles = 0;
    Automaton::Position next;
  };

  // How far the log has been timed.
  struct Cursor {
    const fast::Record* record;
    const fast::Operands* operands;
    const Entry* last;
    uint32_t last_hash;
    uint32_t cycles;
  };

  Cursor pass_usual(Cursor cursor, const fast::Record* end) const;
  void pass_one(Cursor& cursor, const fast::Zones& zones);
  void make_table(size_t size);
  Entry& entry_for(uint32_t place, uint64_t key, uint32_t state);
  const Entry& add_entry(Entry entry, const fast::Zones& zones);
  const Entry& insert(const Entry& entry);

  const BusTiming* bus_;
  Automaton* automaton_;
  std::vector<Plan> plans_;
  std::vector<Entry> entries_;  // A hash table with linear probing.
  uint32_t place_mask_ = 0;
  size_t entry_count_ = 0;
};

}  // namespace twiddle::thumb
