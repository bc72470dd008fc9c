// The pipeline model, memoised. States and traits are numbered as they are met, so that timing an instruction is one
// look-up, and the state to checkpoint is one number.
#pragma once

#include <bit>
#include <map>
#include <unordered_map>
#include <vector>

#include "emulator/thumb/timing/pipeline.h"

namespace twiddle::thumb {

class Automaton {
 public:
  // The last transition taken. The default is the moment before a function's first instruction.
  struct Position {
    uint32_t state = 0;
    uint32_t cost = 0;
  };

  explicit Automaton(const Board& board);

  uint32_t number_of(const Traits& traits) { return traits_.number_of(traits); }

  // Moves `position` over one instruction, and returns its cycles.
  unsigned advance(Position& position, uint32_t traits, Event event) {
    const uint64_t key = uint64_t{position.state} << 40 | uint64_t{traits} << 16 | std::bit_cast<uint16_t>(event);
    Edge& edge = recent_[key * 0x9e3779b97f4a7c15 >> (64 - RECENT_BITS)];
    if (edge.key != key) [[unlikely]] {
      edge = find_edge(key, position.state, traits, event);
    }
    position = {.state = edge.next_state, .cost = edge.cost};
    return edge.cycles;
  }

  const Cost& cost_at(Position position) const { return costs_[position.cost]; }

 private:
  static constexpr unsigned RECENT_BITS = 13;

  struct Edge {
    uint64_t key = UINT64_MAX;
    uint32_t next_state = 0;
    uint32_t cost : 24 = 0;
    uint32_t cycles : 8 = 0;
  };

  template <class Item>
  class Numbering {
   public:
    uint32_t number_of(const Item& item) {
      const auto [entry, is_new] = numbers_.try_emplace(item, items_.size());
      if (is_new) items_.push_back(item);
      return entry->second;
    }

    const Item& operator[](uint32_t number) const { return items_[number]; }

   private:
    std::map<Item, uint32_t> numbers_;
    std::vector<Item> items_;
  };

  Edge find_edge(uint64_t key, uint32_t state, uint32_t traits, Event event);

  const Board* board_;
  Numbering<Pipeline> states_;
  Numbering<Traits> traits_;
  Numbering<Cost> costs_;
  std::unordered_map<uint64_t, Edge> edges_;
  std::vector<Edge> recent_;  // A direct-mapped cache of `edges_`.
};

}  // namespace twiddle::thumb
