// L7, S1, S2, S4: places data transfers on the bus, and adds their wait states.
#pragma once

#include <algorithm>
#include <compare>

#include "emulator/core/progress.h"
#include "emulator/thumb/timing/traits.h"

namespace twiddle::thumb {

class DataBus {
 public:
  struct Slot {
    int first_cycle;  // Of the first address.
    int wait_states;
    CostReason wait_reason;
  };

  // Asks for `beats` transfers from `cycle` on. Any delay before the first is added to `cost`.
  Slot transfer(const BusTiming& board, int cycle, int beats, bool is_store, Event event, Cost& cost) {
    const auto bus = static_cast<Bus>(event.bus);
    const bool is_slow = event.slow_ram != 0;
    const bool follows_directly = cycle <= last_cycle_;
    Slot slot{.first_cycle = std::max<int>(cycle, last_cycle_), .wait_states = 0, .wait_reason = CostReason::slow_ram};
    cost.add_if_any(CostReason::bus_busy, slot.first_cycle - cycle);
    if (follows_directly && bus != bus_ && !is_slow && board.bus_switch) {
      slot.first_cycle++;
      cost.add(CostReason::bus_switch, 1);
    }

    bool waits = false;
    if (bus == Bus::code) {
      waits = board.flash_turns && bus_ == Bus::code && slot.first_cycle <= last_cycle_ + 1;
      slot.wait_reason = CostReason::flash_turn;
    } else if (follows_directly && event.ram_block != 0 && event.ram_block == ram_block_) {
      waits = was_store_ && !is_store;
      slot.wait_reason = CostReason::load_after_store;
    } else {
      waits = is_slow || (bus == Bus::system && was_slow_);
    }
    slot.wait_states = waits ? 1 : 0;

    last_cycle_ = static_cast<int8_t>(slot.first_cycle + beats + slot.wait_states);
    bus_ = bus;
    ram_block_ = event.ram_block;
    was_store_ = is_store;
    if (bus == Bus::system) was_slow_ = is_slow;
    return slot;
  }

  // Makes `cycle` the new cycle 0, and forgets a transfer that no later one can meet.
  void rebase(const BusTiming& board, int cycle) {
    last_cycle_ = static_cast<int8_t>(last_cycle_ - cycle);
    if (last_cycle_ >= (board.flash_turns ? -2 : -1)) return;
    const bool was_slow = was_slow_;
    *this = {};
    was_slow_ = was_slow;
  }

  auto operator<=>(const DataBus&) const = default;

 private:
  int8_t last_cycle_ = -3;  // The last data cycle so far. The next transfer's address may share it.
  Bus bus_ = Bus::system;
  uint8_t ram_block_ = 0;
  bool was_store_ = false;
  bool was_slow_ = false;
};

}  // namespace twiddle::thumb
