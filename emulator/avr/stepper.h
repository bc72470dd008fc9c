// The machine that runs one AVR instruction on plain numbers.
#pragma once

#include <array>

#include "emulator/avr/system/system.h"
#include "emulator/avr/timing.h"
#include "emulator/core/memory.h"

namespace twiddle::avr {

struct State {
  Progress progress;
  std::array<uint32_t, REGISTER_COUNT> registers{};
  std::array<uint32_t, static_cast<size_t>(Cell::count)> cells{};
  uint32_t changed_sp_bytes = 0;  // Since the stack's depth was last noted.
  Op previous_op = Op::nop;
  Event previous_event = Event::none;
  SystemState system;
};

// A frame that is larger than all of RAM takes sp below 0, and so round to the top.
template <class V>
V lowest_in_use(const Board& board, V sp) {
  return select(is_below(sp, static_cast<uint32_t>(board.ram.end())), sp + 1U, 0U);
}

template <class Use>
class Stepper {
 public:
  using Value = uint32_t;
  using Cell = avr::Cell;

  Stepper(const Board& board, State& state, Memory& memory, System& system, Use& use)
      : board_(&board), state_(&state), memory_(&memory), system_(&system), use_(&use) {}

  const Board& board() const { return *board_; }
  bool has_jumped() const { return has_jumped_; }
  bool skips() const { return skips_; }

  Value reg(unsigned number) {
    use_->note_read(number);
    return state_->registers[number];
  }

  void set_reg(unsigned number, Value value) {
    use_->note_write(number);
    state_->registers[number] = value;
  }

  Value get(Cell cell) const { return state_->cells[static_cast<size_t>(cell)]; }
  void set(Cell cell, Value value) { state_->cells[static_cast<size_t>(cell)] = value; }

  Value load(Value address, unsigned bytes) {
    if (address < board_->ram.address) [[unlikely]] {
      return read_register_space(*this, address);
    }
    use_->note_load(address, bytes);
    return memory_->load(AVR_DATA_SPACE + address, bytes, fault());
  }

  void store(Value address, unsigned bytes, Value value) {
    if (address < board_->ram.address) [[unlikely]] {
      return write_register_space(*this, address, value);
    }
    use_->note_store(address, bytes);
    memory_->store(AVR_DATA_SPACE + address, bytes, value, fault());
  }

  Value load_flash(Value address) { return memory_->load(address, 1, fault()); }

  Value read_peripheral(uint32_t address) { return system_->read(address); }
  void write_peripheral(uint32_t address, Value value) { system_->write(address, value); }

  // The program counter has only the bits that the flash needs, so it wraps.
  void jump(Value target, Arrival arrival) {
    state_->progress.pc = target & (board_->flash.bytes - 1);
    state_->progress.arrival = arrival;
    has_jumped_ = true;
  }

  void jump_if(Value condition, uint32_t target) {
    if (condition != 0) jump(target, Arrival::by_jump);
  }

  void skip_if(Value condition) { skips_ = condition != 0; }

  void fault_if(Value condition, FaultKind kind, Value detail) {
    if (condition != 0) fault().raise(kind, detail);
  }

  void signal_if(Value condition, Signal signal, Value detail) {
    if (condition != 0) state_->progress.send(signal, detail);
  }

  void stack_pointer_changed(unsigned bytes) {
    state_->changed_sp_bytes |= bytes;
    if (state_->changed_sp_bytes != (LOW_BYTE | HIGH_BYTE)) return;
    state_->changed_sp_bytes = 0;
    state_->progress.stack.note(lowest_in_use(*board_, get(Cell::sp)), fault());
  }

 private:
  Fault& fault() { return state_->progress.fault; }

  const Board* board_;
  State* state_;
  Memory* memory_;
  System* system_;
  Use* use_;
  bool has_jumped_ = false;
  bool skips_ = false;
};

}  // namespace twiddle::avr
