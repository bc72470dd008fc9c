// Runs the AVR semantics over symbols, to make blocks.

#include "emulator/avr/core.h"

namespace twiddle::avr {
namespace {

using fast::Symbol;

constexpr uint32_t POINTER_BITS = 0xffff;

uint32_t possible_bits(Cell cell) {
  if (cell <= Cell::i) return 1;
  return cell == Cell::sp ? POINTER_BITS : 0xff;
}

// The machine for one instruction.
class Describer {
 public:
  using Value = Symbol;
  using Cell = avr::Cell;

  Describer(const Board& board, fast::Builder& builder, Core& core)
      : board_(&board), builder_(&builder), core_(&core) {}

  const Board& board() const { return *board_; }
  // If it does not go on to the next instruction.
  Event event_on_leaving() const { return event_on_leaving_; }

  Value reg(unsigned number) { return builder_->get(state().registers[number], 0xff); }
  void set_reg(unsigned number, Value value) { builder_->set(state().registers[number], 0xff, value); }
  Value get(Cell cell) { return builder_->get(state().cells[static_cast<size_t>(cell)], possible_bits(cell)); }

  void set(Cell cell, Value value) {
    builder_->set(state().cells[static_cast<size_t>(cell)], possible_bits(cell), value);
  }

  Value load(Value address, unsigned /*bytes*/) {
    if (is_in_register_space(address)) return read_register_space(*this, address.now());
    return builder_->load(locate_data(address, false), 0, 1);
  }

  void store(Value address, unsigned /*bytes*/, Value value) {
    if (is_in_register_space(address)) return write_register_space(*this, address.now(), value);
    builder_->store(locate_data(address, true), 0, 1, value);
  }

  Value load_flash(Value address) {
    const fast::Graph::Sum sum = builder_->split(address, POINTER_BITS);
    // A sum that wraps round within 16 bits must not be taken for one that goes on into the flash above.
    const bool may_wrap = board_->flash.bytes > POINTER_BITS + 1 && address.possible_bits() <= POINTER_BITS;
    if (may_wrap && !sum.base.is(address)) builder_->guard_against((sum.base + sum.offset) >> 16U);
    return builder_->load(builder_->locate({.address = sum, .bytes = 1, .alignment = 1, .is_store = false}), 0, 1);
  }

  Value read_peripheral(uint32_t /*address*/) {
    builder_->guard_against(1U);
    return 0U;
  }

  void write_peripheral(uint32_t /*address*/, Value /*value*/) { builder_->guard_against(1U); }

  void jump(Value target, Arrival arrival) { builder_->jump_if(1U, wrapped(target), arrival); }
  void jump_if(Value condition, uint32_t target) { builder_->jump_if(condition, wrapped(target), Arrival::by_jump); }

  void skip_if(Value condition) {
    Fault fault;
    const Instruction* skipped = core_->instruction_at(builder_->pc(), fault);
    if (skipped == nullptr) return builder_->refuse();
    builder_->depend_on({.address = skipped->location, .bytes = skipped->size});
    builder_->jump_if(condition, skipped->next(), Arrival::by_jump);
    event_on_leaving_ = event_of_skipping(*skipped);
  }

  void fault_if(Value condition, FaultKind /*kind*/, Value /*detail*/) { builder_->guard_against(condition); }
  void signal_if(Value condition, Signal /*signal*/, Value /*detail*/) { builder_->guard_against(condition); }

  void stack_pointer_changed(unsigned bytes) {
    constexpr uint32_t BOTH = LOW_BYTE | HIGH_BYTE;
    const Value changed = bytes == BOTH ? BOTH : builder_->get(state().changed_sp_bytes, BOTH) | bytes;
    builder_->set(state().changed_sp_bytes, BOTH, select(changed ^ BOTH, changed, 0U));
    builder_->note_stack(select(changed ^ BOTH, ~0U, lowest_in_use(*board_, get(Cell::sp))));
  }

 private:
  const State& state() const { return core_->state; }
  Value wrapped(Value target) const { return target & (board_->flash.bytes - 1); }
  bool is_in_register_space(Value address) const {
    return address.is_constant() && address.now() < board_->ram.address;
  }

  fast::Access locate_data(Value address, bool is_store) {
    fast::Graph::Sum sum = builder_->split(address, POINTER_BITS);
    sum.offset += AVR_DATA_SPACE;
    return builder_->locate({.address = sum, .bytes = 1, .alignment = 1, .is_store = is_store});
  }

  const Board* board_;
  fast::Builder* builder_;
  Core* core_;
  Event event_on_leaving_ = Event::jumped;
};

class Blocks final : public fast::Guest {
 public:
  Blocks(const Board& board, Core& core) : board_(&board), core_(&core) {}

  std::vector<uint32_t> timing_borders() const override { return {}; }
  bool can_enter() const override { return true; }

  void describe(fast::Builder& builder, uint32_t number) override {
    steps_.resize(number);
    steps_.emplace_back();
    while (builder.continues()) {
      Fault fault;
      const Instruction* fetched = core_->instruction_at(builder.pc(), fault);
      if (fetched == nullptr || fetched->defect != FaultKind::none || builder.pc() == core_->return_address()) {
        return builder.refuse();
      }
      const Instruction op = *fetched;  // Fetching the one after it may move it.
      Describer machine(*board_, builder, *core_);
      builder.begin_instruction(op.size);
      execute(machine, op);
      steps_.back().push_back({.address = op.location,
                               .op = op.op,
                               .on_leaving = machine.event_on_leaving(),
                               .always_leaves = builder.has_jumped_for_certain()});
    }
  }

  bool has_pipeline() const override { return false; }
  uint32_t timing_state() const override { return 0; }

  Passage time(uint32_t state, fast::Record record, const fast::CostListener& listener) override {
    const std::vector<Step>& steps = steps_[record.block()];
    uint32_t cycles = 0;
    for (const Step& step : steps) {
      const Cost& cost = core_->cost(step.op, step.event(&step == &steps.back() && record.has_jumped()));
      if (listener) listener(step.address, cost);
      cycles += cost.cycles;
    }
    return {.state = state, .cycles = cycles};
  }

  void end_with(uint32_t /*state*/, fast::Record record) override {
    const Step& last = steps_[record.block()].back();
    core_->state.previous_op = last.op;
    core_->state.previous_event = last.event(record.has_jumped());
  }

 private:
  struct Step {
    uint32_t address;
    Op op;
    Event on_leaving;
    bool always_leaves;

    Event event(bool has_left) const { return has_left || always_leaves ? on_leaving : Event::none; }
  };

  const Board* board_;
  Core* core_;
  std::vector<std::vector<Step>> steps_;  // By block.
};

}  // namespace

std::unique_ptr<fast::Guest> Core::new_guest() { return std::make_unique<Blocks>(*board_, *this); }

}  // namespace twiddle::avr
