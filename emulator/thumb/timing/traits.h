// The two inputs of the pipeline model: what an instruction is, and what happened when it ran.
// Rule names such as L2 are those of docs/timing.md.
#pragma once

#include <compare>
#include <vector>

#include "emulator/thumb/instruction.h"

namespace twiddle::thumb {

using RegisterMask = uint16_t;

enum class Kind : uint8_t {
  alu,
  multiply,             // In one cycle.
  multiply_accumulate,  // mla and mls
  long_multiply,
  divide,
  register_pair,  // vmov with two core registers
  nop,
  it,
  load,
  store,
  multiple,  // ldrd, strd and the register lists
  branch,
};

// B1, B3: when a taken branch can request its target.
enum class Target : uint8_t {
  none,
  in_decode,     // It is in the instruction.
  from_lr,       // In decode too, unless lr is still being computed.
  in_execute,    // It is in another register, or depends on one.
  after_alu,     // It must be computed first.
  after_load,    // It comes from memory.
  after_lookup,  // It is computed from memory.
};

// All that the timing rules need to know of an instruction. Many instructions are alike in it.
struct Traits {
  Kind kind = Kind::alu;
  Target target = Target::none;
  uint8_t size = 2;
  bool is_word_aligned = false;
  bool fetches_target_early = false;  // B2
  bool holds_fetch = false;           // F2
  uint8_t system_cycles = 0;          // T4

  uint8_t transfers = 0;
  uint8_t alignment = 1;  // Bytes.
  bool is_store = false;
  bool has_slow_writeback = false;  // L2a, L4
  bool is_indexed = false;          // By a register.

  RegisterMask base = 0;
  RegisterMask address_sources = 0;
  RegisterMask results = 0;
  RegisterMask late_results = 0;  // L4: those that the next instruction's address must wait for.
  RegisterMask early_result = 0;  // A3: the one that an mla may take a cycle early.
  RegisterMask early_addend = 0;  // A3: the one that this mla can take early.

  bool has_latency() const { return kind == Kind::long_multiply || kind == Kind::divide; }

  auto operator<=>(const Traits&) const = default;
};

Traits traits_of(const CoreTiming& core, const Instruction& op);

enum class Bus : uint8_t { code, system, peripheral };

// What an instruction's cost depends on beyond its traits. It fits in 16 bits, to be part of a key.
struct Event {
  uint16_t skipped : 1 = 0;
  uint16_t taken : 1 = 0;
  uint16_t bus : 2 = 0;
  uint16_t ram_block : 2 = 0;  // Counted from 1; 0 where the board tells no blocks apart.
  uint16_t slow_ram : 1 = 0;
  uint16_t misaligned_cycles : 2 = 0;
  uint16_t latency : 7 = 0;  // Of a long multiply or a division.
};

constexpr uint32_t SYSTEM_BUS = 0x20000000;
constexpr uint32_t PERIPHERAL_BUS = 0xe0000000;

// L8, S1, S2: fills in how the board treats an access that starts at `address`.
inline void classify_access(const BusTiming& board, const Traits& traits, uint32_t address, Event& event) {
  Bus bus = Bus::system;
  if (address < SYSTEM_BUS) bus = Bus::code;
  if (address >= PERIPHERAL_BUS) bus = Bus::peripheral;
  unsigned block = 0;
  for (const uint32_t start : board.ram_blocks) block += bus == Bus::system && start != 0 && address >= start ? 1 : 0;
  event.bus = static_cast<unsigned>(bus);
  event.ram_block = block;
  event.slow_ram = board.slow_ram.holds(address) ? 1 : 0;
  if ((address & (traits.alignment - 1)) != 0)
    event.misaligned_cycles = traits.alignment == 4 && address % 2 != 0 ? 2 : 1;
}

// Between two of these addresses, `classify_access` tells accesses apart only by their alignment.
inline std::vector<uint32_t> access_borders(const BusTiming& board) {
  std::vector<uint32_t> borders{SYSTEM_BUS, PERIPHERAL_BUS, board.slow_ram.address,
                                clamped_address(board.slow_ram.end())};
  borders.insert(borders.end(), board.ram_blocks.begin(), board.ram_blocks.end());
  return borders;
}

}  // namespace twiddle::thumb
