#include "emulator/thumb/timing/automaton.h"

namespace twiddle::thumb {

Automaton::Automaton(const Board& board) : board_(&board), recent_(1U << RECENT_BITS) {
  states_.number_of({});
  costs_.number_of({});
}

Automaton::Edge Automaton::find_edge(uint64_t key, uint32_t state, uint32_t traits, Event event) {
  const auto [entry, is_new] = edges_.try_emplace(key);
  if (is_new) {
    const auto [next, cost] = step(*board_, states_[state], traits_[traits], event);
    entry->second = {
        .key = key, .next_state = states_.number_of(next), .cost = costs_.number_of(cost), .cycles = cost.cycles};
  }
  return entry->second;
}

}  // namespace twiddle::thumb
