// Guest memory as blocks see it: a few zones, each in one piece in the emulator's memory and all alike in its timing.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "emulator/core/memory.h"

namespace twiddle::fast {

// A part of a zone that one guard admits. Stores get the parts below and above any code that blocks were made of.
struct Window {
  uint32_t number;
  AddressRange range;
  uint32_t to_host;  // Added to a guest address.
  bool is_constant;

  uint32_t zone() const { return number / 2; }
};

class Zones {
 public:
  // Timing may change at each of the `borders`. No window admits an access that would hit one of the `watchpoints`.
  Zones(Memory& memory, std::vector<uint32_t> borders, std::vector<Watchpoint> watchpoints);

  Memory& memory() const { return *memory_; }
  uint32_t start_of(uint32_t zone) const { return zones_[zone].range.address; }

  Window window(uint32_t number, bool is_store) const;
  // The one that holds all of `range`, if any.
  std::optional<Window> find(AddressRange range, bool is_store);

  // Keeps blocks' stores away from this code from now on. False if some that exist could reach it.
  bool protect(AddressRange code);

 private:
  // So that a set of windows fits in a word. What lies in further zones is left to the stepper.
  static constexpr size_t MAX_ZONES = 16;

  struct Zone {
    AddressRange range;
    bool writable;
    AddressRange code;
    bool has_stores = false;
  };

  Memory* memory_;
  std::vector<Watchpoint> watchpoints_;
  std::vector<Zone> zones_;
};

}  // namespace twiddle::fast
