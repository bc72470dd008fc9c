// A Cortex-M core: fetches an instruction, runs its semantics, and times it.
#pragma once

#include "emulator/core/instruction_cache.h"
#include "emulator/core/run.h"
#include "emulator/thumb/semantics/execute.h"
#include "emulator/thumb/stepper.h"
#include "emulator/thumb/timing/latency.h"

namespace twiddle::thumb {

class Core {
 public:
  using State = thumb::State;
  static constexpr uint32_t DATA_SPACE = 0;
  static constexpr InstructionSet INSTRUCTION_SET = InstructionSet::thumb;

  struct Decoded : Instruction {
    Traits traits;
    uint32_t traits_number = 0;

    // Whether it may not stand at this point of an IT block.
    bool is_misplaced(uint8_t it_state) const {
      const bool may_branch = traits.target != Target::none && op != Op::isb;
      return op != Op::bkpt && (!takes_condition || (may_branch && advanced(it_state) != 0));
    }
  };

  Core(const Board& board, Memory& memory, Console& console)
      : system(board, state, memory, console), board_(&board), memory_(&memory), cache_(memory), timing_(board) {}

  void enter(const Call& call);
  bool has_returned() const { return state.progress.pc == RETURN_ADDRESS; }
  void set_register(uint32_t number, uint32_t value);
  CoreStatus status();
  const Cost& previous_cost() const { return timing_.cost_at(state.timing); }

  // Of the main stack, while that is in use.
  std::optional<uint32_t> lowest_stack_byte() const {
    if (state.cells[static_cast<size_t>(Cell::on_process_stack)] != 0) return std::nullopt;
    return state.registers[SP];
  }

  std::unique_ptr<fast::Guest> new_guest();
  Automaton& automaton() { return timing_; }

  const Decoded* instruction_at(uint32_t address, Fault& fault) {
    return cache_.at(address, fault,
                     [&](uint32_t first, uint32_t second) { return decode_and_time(address, first, second); });
  }

  template <class Use>
  [[gnu::always_inline]] void step(Use& use) {
    Progress& progress = state.progress;
    const Decoded* op = instruction_at(progress.pc, progress.fault);
    if (op == nullptr) return;
    if (op->defect != FaultKind::none) return progress.fault.raise(op->defect, op->word);

    Stepper<Use> machine(state, *memory_, system, use);
    progress.advance(op->size);
    Event event;
    if (!machine.in_it_block() || advance_it_block(machine, *op)) {
      if constexpr (Executor<Use>) {
        use.execute(machine, *op);
      } else {
        execute(machine, *op);
      }
      const auto& observed = machine.observed();
      event.taken = observed.jumped ? 1 : 0;
      if (op->traits.transfers != 0) {
        classify_access(board_->bus, op->traits, observed.lowest_address, event);
      } else if (op->traits.has_latency()) {
        event.latency = latency(*op, observed.n, observed.m);
      }
    } else {
      event.skipped = 1;
    }
    progress.cycles += timing_.advance(state.timing, op->traits_number, event);
  }

  State state;
  System system;

 private:
  // In a part of the memory map that can never hold code.
  static constexpr uint32_t RETURN_ADDRESS = 0xeffffffe;

  Decoded decode_and_time(uint32_t address, uint32_t first_halfword, uint32_t second_halfword);

  // Returns whether `op` is to run.
  template <ThumbMachine M>
  bool advance_it_block(M& machine, const Decoded& op) {
    const uint8_t it_state = std::exchange(state.it_state, advanced(state.it_state));
    if (op.is_misplaced(it_state)) state.progress.fault.raise(FaultKind::misplaced_instruction, op.word);
    return op.op == Op::bkpt || condition_holds(machine, it_state >> 4) != 0;
  }

  const Board* board_;
  Memory* memory_;
  InstructionCache<Decoded> cache_;
  Automaton timing_;
};

}  // namespace twiddle::thumb
