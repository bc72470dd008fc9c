// The state that every core has, whatever its instruction set.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

#include "emulator/core/machine.h"

namespace twiddle {

// As a cycle.
constexpr uint64_t NEVER = UINT64_MAX;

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

// Cycles that passed between two instructions, and are counted with the earlier one.
struct Interlude {
  uint64_t position = 0;
  uint32_t waiting = 0;
  uint32_t exception = 0;
};

struct Progress {
  uint64_t instructions = 0;
  uint64_t cycles = 0;
  uint32_t pc = 0;  // A byte address, also on AVR.
  uint32_t previous_pc = 0;
  Arrival arrival = Arrival::by_jump;
  StackWatch stack;
  Fault fault;

  // Instructions follow each other until the cycles pass this, which stands for the limit, timers and signals alike.
  uint64_t quiet_until = 0;
  Signal signal = Signal::none;
  uint32_t signal_detail = 0;
  Interlude interlude;  // The latest.

  bool is_firmware = false;
  uint64_t busy_until = 0;  // Up to this cycle, an endless loop is known not to be the end.
  uint32_t console_bytes = 0;
  Stop ending = Stop::paused;  // As long as there is none.
  uint32_t exit_code = 0;

  // Moves on to the next instruction in sequence. The one that is starting may still jump elsewhere.
  void advance(uint32_t instruction_bytes) {
    instructions++;
    previous_pc = pc;
    pc += instruction_bytes;
    arrival = Arrival::in_sequence;
  }

  void ask_for_attention() { quiet_until = 0; }

  void send(Signal new_signal, uint32_t detail) {
    if (new_signal == Signal::short_loop && !is_firmware) return;  // A called function ends only by returning.
    signal = new_signal;
    signal_detail = detail;
    ask_for_attention();
  }

  void exit(uint32_t code) {
    ending = Stop::exited;
    exit_code = code;
  }

  void spend_waiting(uint32_t extra_cycles) { spend(extra_cycles, &Interlude::waiting); }
  void spend_on_exception(uint32_t extra_cycles) { spend(extra_cycles, &Interlude::exception); }

 private:
  void spend(uint32_t extra_cycles, uint32_t Interlude::* cause) {
    if (interlude.position != instructions) interlude = {.position = instructions};
    interlude.*cause += extra_cycles;
    cycles += extra_cycles;
  }
};

// The registers that one instruction read and wrote, a bit for each, and the data that it loaded or stored.
struct RegisterUse {
  uint32_t reads = 0;
  uint32_t writes = 0;
  uint32_t lowest_address = UINT32_MAX;  // One instruction's accesses are always next to each other.
  uint32_t loaded_bytes = 0;
  uint32_t stored_bytes = 0;

  void note_read(unsigned number) { reads |= 1U << number & ~writes; }
  void note_write(unsigned number) { writes |= 1U << number; }

  void note_load(uint32_t address, unsigned bytes) {
    lowest_address = std::min(lowest_address, address);
    loaded_bytes += bytes;
  }

  void note_store(uint32_t address, unsigned bytes) {
    lowest_address = std::min(lowest_address, address);
    stored_bytes += bytes;
  }
};

// Stands in for RegisterUse when nothing is being recorded, and compiles to nothing.
struct IgnoredUse {
  void note_read(unsigned /*number*/) {}
  void note_write(unsigned /*number*/) {}
  void note_load(uint32_t /*address*/, unsigned /*bytes*/) {}
  void note_store(uint32_t /*address*/, unsigned /*bytes*/) {}
};

// A use that runs each instruction's semantics itself, on a machine of its own around the core's stepper.
struct ExecutingUse : IgnoredUse {};

template <class Use>
concept Executor = std::derived_from<Use, ExecutingUse>;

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
