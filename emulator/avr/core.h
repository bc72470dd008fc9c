// A megaAVR core: fetches an instruction, runs its semantics, and times it.
#pragma once

#include "emulator/avr/semantics/execute.h"
#include "emulator/avr/stepper.h"
#include "emulator/core/instruction_cache.h"
#include "emulator/core/run.h"

namespace twiddle::avr {

class Core {
 public:
  using State = avr::State;
  static constexpr uint32_t DATA_SPACE = AVR_DATA_SPACE;
  static constexpr InstructionSet INSTRUCTION_SET = InstructionSet::avr;

  Core(const Board& board, Memory& memory, Console& console);

  void enter(const Call& call);
  bool has_returned() const {
    return state.progress.pc == return_address_ && state.progress.arrival == Arrival::by_return;
  }
  void set_register(uint32_t number, uint32_t value);
  CoreStatus status();

  const Cost& cost(Op op, Event event) const { return costs_[static_cast<size_t>(op)][static_cast<size_t>(event)]; }
  const Cost& previous_cost() const { return cost(state.previous_op, state.previous_event); }
  uint32_t return_address() const { return return_address_; }
  std::unique_ptr<fast::Guest> new_guest();

  const Instruction* instruction_at(uint32_t address, Fault& fault) {
    return cache_.at(address, fault,
                     [&](uint32_t first, uint32_t second) { return decode(*board_, address, first, second); });
  }

  // Unknown while only one byte of sp has been changed.
  std::optional<uint32_t> lowest_stack_byte() const {
    if (state.changed_sp_bytes != 0) return std::nullopt;
    return state.cells[static_cast<size_t>(Cell::sp)] + 1;
  }

  template <class Use>
  [[gnu::always_inline]] void step(Use& use) {
    Progress& progress = state.progress;
    const Instruction* op = fetch();
    if (op == nullptr) return;
    if (op->defect != FaultKind::none) return progress.fault.raise(op->defect, op->word);

    Stepper<Use> machine(*board_, state, *memory_, system, use);
    progress.advance(op->size);
    if constexpr (Executor<Use>) {
      use.execute(machine, *op);
    } else {
      execute(machine, *op);
    }
    state.previous_op = op->op;
    state.previous_event = machine.has_jumped() ? Event::jumped : Event::none;
    if (machine.skips()) skip();
    progress.cycles += previous_cost().cycles;
  }

  State state;
  System system;

 private:
  const Instruction* fetch() { return instruction_at(state.progress.pc, state.progress.fault); }
  void skip();

  const Board* board_;
  Memory* memory_;
  InstructionCache<Instruction> cache_;
  uint32_t return_address_;  // The last word of flash: no call can return there, as no instruction fits after it.
  std::array<std::array<Cost, static_cast<size_t>(Event::count)>, OP_COUNT> costs_;
};

}  // namespace twiddle::avr
