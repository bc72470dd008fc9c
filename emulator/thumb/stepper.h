// The machine that runs one Thumb instruction on plain numbers, and notes what its timing depends on.
#pragma once

#include <array>

#include "emulator/core/memory.h"
#include "emulator/thumb/semantics/operands.h"
#include "emulator/thumb/system/system.h"
#include "emulator/thumb/timing/automaton.h"

namespace twiddle::thumb {

struct State {
  Progress progress;
  std::array<uint32_t, PC> registers{};
  std::array<uint32_t, static_cast<size_t>(Cell::count)> cells{};
  uint8_t it_state = 0;  // ITSTATE: the next instruction's condition, and what remains of the block. 0 outside one.
  Automaton::Position timing;
  SystemState system;
};

template <class Use>
class Stepper {
 public:
  using Value = uint32_t;
  using Cell = thumb::Cell;

  struct Observed {
    bool jumped = false;
    uint32_t lowest_address = UINT32_MAX;
    uint32_t n = 0;
    uint32_t m = 0;
  };

  Stepper(State& state, Memory& memory, System& system, Use& use)
      : state_(&state), memory_(&memory), system_(&system), use_(&use), in_it_block_(state.it_state != 0) {}

  const Observed& observed() const { return observed_; }

  Value reg(unsigned number) {
    use_->note_read(number);
    return state_->registers[number];
  }

  void set_reg(unsigned number, Value value) {
    use_->note_write(number);
    state_->registers[number] = value;
    // Only the main stack's bounds are known.
    if (number == SP && get(Cell::on_process_stack) == 0) state_->progress.stack.note(value, fault());
  }

  Value get(Cell cell) const { return state_->cells[static_cast<size_t>(cell)]; }
  void set(Cell cell, Value value) { state_->cells[static_cast<size_t>(cell)] = value; }

  Value load(Value address, unsigned bytes) {
    note_access(address);
    use_->note_load(address, bytes);
    return memory_->load_or(address, bytes, [&] { return system_->read(address, bytes); });
  }

  void store(Value address, unsigned bytes, Value value) { store_if(1, address, bytes, value); }

  void store_if(Value condition, Value address, unsigned bytes, Value value) {
    note_access(address);
    if (condition == 0) return;
    use_->note_store(address, bytes);
    memory_->store_or(address, bytes, value, fault(), [&] { system_->write(address, bytes, value); });
  }

  void jump(Value target, Arrival arrival) {
    state_->progress.pc = target;
    state_->progress.arrival = arrival;
    observed_.jumped = true;
  }

  void jump_if(Value condition, uint32_t target) {
    if (condition != 0) jump(target, Arrival::by_jump);
  }

  void fault_if(Value condition, FaultKind kind, Value detail) {
    if (condition != 0) fault().raise(kind, detail);
  }

  void signal_if(Value condition, Signal signal, Value detail) {
    if (condition != 0) state_->progress.send(signal, detail);
  }

  bool in_it_block() const { return in_it_block_; }
  void begin_it_block(unsigned it_state) { state_->it_state = it_state; }

  void cost_may_depend_on(Value n, Value m) {
    observed_.n = n;
    observed_.m = m;
  }

 private:
  Fault& fault() { return state_->progress.fault; }
  void note_access(uint32_t address) { observed_.lowest_address = std::min(observed_.lowest_address, address); }

  State* state_;
  Memory* memory_;
  System* system_;
  Use* use_;
  bool in_it_block_;
  Observed observed_;
};

}  // namespace twiddle::thumb
