// A chip's memories and their timing. The values and their meaning are in emulator/boards.ts.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace twiddle {

enum class InstructionSet : uint8_t { thumb, avr };
enum class Feature : uint8_t;

// The last address is never mapped, so it can stand for any beyond it, which must not wrap round into real memory.
constexpr uint32_t clamped_address(uint64_t address) { return std::min<uint64_t>(address, UINT32_MAX); }

struct AddressRange {
  uint32_t address = 0;
  uint32_t bytes = 0;

  bool operator==(const AddressRange&) const = default;

  constexpr uint64_t end() const { return uint64_t{address} + bytes; }
  constexpr bool holds(uint32_t other) const { return other - address < bytes; }
  constexpr bool holds(AddressRange other) const { return address <= other.address && other.end() <= end(); }
  constexpr bool overlaps(AddressRange other) const { return address < other.end() && other.address < end(); }
  constexpr AddressRange moved_up(uint32_t offset) const {
    return {.address = clamped_address(uint64_t{address} + offset), .bytes = bytes};
  }
};

struct CoreTiming {
  bool fast_multiplier;
  bool fast_writeback;
  bool two_stage;
};

struct BusTiming {
  std::array<uint32_t, 3> ram_blocks;  // Unused entries are 0.
  AddressRange slow_ram;
  bool shared_flash;
  bool flash_turns;
  bool bus_switch;
};

struct Peripherals {
  uint32_t sys_tick_divider;
  bool is_mps2;
  uint8_t usarts;
  uint8_t timer1_overflow_vector;
};

struct Board {
  InstructionSet instruction_set;
  uint32_t features;
  AddressRange flash;
  AddressRange ram;
  uint32_t buffers;  // 0 where the board names no default.
  uint32_t stack;    // Likewise.
  CoreTiming core;
  BusTiming bus;
  Peripherals peripherals;

  constexpr bool has(Feature feature) const { return (features >> static_cast<unsigned>(feature) & 1) != 0; }
};

}  // namespace twiddle
