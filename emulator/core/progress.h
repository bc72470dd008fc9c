// The state that every core has, whatever its instruction set.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

#include "emulator/core/machine.h"

namespace twiddle {

struct Fault {
  FaultKind kind = FaultKind::none;
  uint32_t detail = 0;

  explicit operator bool() const { return kind != FaultKind::none; }

  // An instruction's first fault is the one to report.
  void raise(FaultKind new_kind, uint32_t new_detail) {
    if (!*this) *this = {.kind = new_kind, .detail = new_detail};
  }
};

// Follows how deep a stack grows. It may use the bytes from `floor` up to `top`.
struct StackWatch {
  uint32_t floor = 0;
  uint32_t top = 0;
  uint32_t lowest = 0;

  void note(uint32_t lowest_in_use, Fault& fault) {
    lowest = std::min(lowest, lowest_in_use);
    if (lowest_in_use < floor) fault.raise(FaultKind::stack_overflow, floor);
  }
};

struct Progress {
  uint64_t instructions = 0;
  uint64_t cycles = 0;
  uint32_t pc = 0;  // A byte address, also on AVR.
  uint32_t previous_pc = 0;
  Arrival arrival = Arrival::by_jump;
  StackWatch stack;
  Fault fault;

  // Moves on to the next instruction in sequence. The one that is starting may still jump elsewhere.
  void advance(uint32_t instruction_bytes) {
    instructions++;
    previous_pc = pc;
    pc += instruction_bytes;
    arrival = Arrival::in_sequence;
  }
};

// The registers that one instruction read and wrote, a bit for each.
struct RegisterUse {
  uint32_t reads = 0;
  uint32_t writes = 0;

  void note_read(unsigned number) { reads |= 1U << number & ~writes; }
  void note_write(unsigned number) { writes |= 1U << number; }
};

// Stands in for RegisterUse when nothing is being recorded, and compiles to nothing.
struct IgnoredUse {
  void note_read(unsigned /*number*/) {}
  void note_write(unsigned /*number*/) {}
};

// Why an instruction took as long as it did: one cycle, plus these terms.
struct Cost {
  struct Term {
    CostReason reason;
    int8_t cycles;

    auto operator<=>(const Term&) const = default;
  };

  std::array<Term, 8> terms{};
  uint8_t term_count = 0;
  uint8_t cycles = 1;

  constexpr void add(CostReason reason, int extra_cycles) {
    terms[term_count++] = {.reason = reason, .cycles = static_cast<int8_t>(extra_cycles)};
    cycles += extra_cycles;
  }

  constexpr void add_if_any(CostReason reason, int extra_cycles) {
    if (extra_cycles != 0) add(reason, extra_cycles);
  }

  auto operator<=>(const Cost&) const = default;
};

}  // namespace twiddle
