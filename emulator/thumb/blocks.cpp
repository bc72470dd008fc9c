// Runs the Thumb semantics over symbols, to make blocks.

#include "emulator/thumb/core.h"

namespace twiddle::thumb {
namespace {

using fast::Symbol;

uint32_t possible_bits(unsigned number) { return number == SP ? ~3U : ~0U; }
uint32_t possible_bits(Cell cell) { return cell <= Cell::q ? 1 : ~0U; }

// How to get one instruction's event from its block's signature.
struct Step {
  uint32_t address;
  uint32_t traits;
  fast::Observation runs{};
  bool jumps = false;
  uint8_t alignment = 0;  // 0 unless it accesses memory.
  fast::Observation zone{};
  fast::Observation misalignment{};
  fast::Observation latency{};
};

// The machine for one instruction.
class Describer {
 public:
  using Value = Symbol;
  using Cell = thumb::Cell;

  Describer(fast::Builder& builder, const State& state, const Core::Decoded& op, uint8_t& it_state, Step& step)
      : builder_(&builder), state_(&state), op_(&op), it_state_(&it_state), step_(&step), in_it_block_(it_state != 0) {}

  Value reg(unsigned number) { return builder_->get(state_->registers[number], possible_bits(number)); }

  void set_reg(unsigned number, Value value) {
    builder_->set(state_->registers[number], possible_bits(number), value);
    if (number == SP) builder_->note_stack(value | (0U - get(Cell::on_process_stack)));
  }

  Value get(Cell cell) { return builder_->get(state_->cells[static_cast<size_t>(cell)], possible_bits(cell)); }

  void set(Cell cell, Value value) {
    builder_->set(state_->cells[static_cast<size_t>(cell)], possible_bits(cell), value);
  }

  Value load(Value address, unsigned bytes) {
    const uint32_t offset = next_offset(address, bytes);
    return builder_->load(access_, offset, bytes);
  }

  void store(Value address, unsigned bytes, Value value) {
    const uint32_t offset = next_offset(address, bytes);
    builder_->store(access_, offset, bytes, value);
  }

  void store_if(Value condition, Value address, unsigned bytes, Value value) {
    builder_->guard_against(is_zero(condition));
    store(address, bytes, value);
  }

  void jump(Value target, Arrival arrival) { builder_->jump_if(1U, target, arrival); }
  void jump_if(Value condition, uint32_t target) { builder_->jump_if(condition, target, Arrival::by_jump); }
  void fault_if(Value condition, FaultKind /*kind*/, Value /*detail*/) { builder_->guard_against(condition); }
  void signal_if(Value condition, Signal /*signal*/, Value /*detail*/) { builder_->guard_against(condition); }
  bool in_it_block() const { return in_it_block_; }
  void begin_it_block(unsigned it_state) { *it_state_ = it_state; }

  void cost_may_depend_on(Value n, Value m) {
    if (!op_->traits.has_latency()) return;
    const auto look_up = [&](const uint8_t* table, Value index) { return builder_->look_up(table, index, 7); };
    step_->latency = builder_->observe(latency(*op_, n, m, look_up));
  }

 private:
  // An instruction's accesses follow each other upwards, so the first finds the place of them all.
  uint32_t next_offset(Value address, unsigned bytes) {
    if (accessed_bytes_ == 0) {
      const Traits& traits = op_->traits;
      access_ = builder_->locate({.address = builder_->split(address),
                                  .bytes = bytes * traits.transfers,
                                  .alignment = traits.alignment,
                                  .is_store = traits.is_store});
      step_->alignment = traits.alignment;
      step_->zone = builder_->observe(access_.zone);
      step_->misalignment = builder_->observe(access_.misalignment);
    }
    return std::exchange(accessed_bytes_, accessed_bytes_ + bytes);
  }

  fast::Builder* builder_;
  const State* state_;
  const Core::Decoded* op_;
  uint8_t* it_state_;
  Step* step_;
  bool in_it_block_;
  fast::Access access_;
  uint32_t accessed_bytes_ = 0;
};

class Blocks final : public fast::Guest {
 public:
  Blocks(const Board& board, Core& core) : board_(&board), core_(&core) {}

  std::vector<uint32_t> timing_borders() const override { return access_borders(board_->bus); }
  bool can_enter() const override { return core_->state.it_state == 0 && core_->state.registers[SP] % 4 == 0; }

  void describe(fast::Builder& builder, uint32_t number) override {
    zones_ = &builder.zones();
    steps_.resize(number);
    steps_.emplace_back();
    endings_.resize(number);
    endings_.emplace_back();
    uint8_t it_state = 0;
    // A block cannot end inside an IT block.
    while (it_state != 0 || builder.continues()) {
      Fault fault;
      const Core::Decoded* op = core_->instruction_at(builder.pc(), fault);
      if (op == nullptr || op->defect != FaultKind::none || (it_state != 0 && op->is_misplaced(it_state))) {
        return builder.refuse();
      }
      steps_.back().push_back(describe_instruction(builder, *op, it_state));
    }
  }

  bool has_pipeline() const override { return true; }
  uint32_t timing_state() const override { return core_->state.timing.state; }

  Passage time(uint32_t state, fast::Record record, const fast::CostListener& listener) override {
    Automaton::Position position{.state = state};
    const uint32_t cycles = advance(position, record, listener);
    return {.state = position.state, .cycles = cycles};
  }

  void end_with(uint32_t state, fast::Record record) override {
    // A loop that touches a peripheral ends the same block in the same way on every turn.
    Ending& known = endings_[record.block()];
    if (known.state != state || known.exit != record.exit || known.signature != record.signature) {
      known = {.state = state, .exit = record.exit, .signature = record.signature, .position = {.state = state}};
      advance(known.position, record, {});
    }
    core_->state.timing = known.position;
  }

 private:
  struct Ending {
    uint32_t state = UINT32_MAX;  // Before the block.
    uint16_t exit = 0;
    uint32_t signature = 0;
    Automaton::Position position;
  };

  Step describe_instruction(fast::Builder& builder, const Core::Decoded& op, uint8_t& it_state) {
    Step step{.address = op.address, .traits = op.traits_number};
    Describer machine(builder, core_->state, op, it_state, step);
    const Symbol condition = it_state != 0 && op.op != Op::bkpt ? condition_holds(machine, it_state >> 4) : 1U;
    it_state = advanced(it_state);
    builder.begin_instruction(op.size, condition);
    step.runs = builder.observe(condition);
    execute(machine, op);
    step.jumps = builder.has_jumped_for_certain();
    return step;
  }

  Event event_of(const Step& step, uint32_t signature) const {
    if (step.runs.in(signature) == 0) return {.skipped = 1};
    Event event;
    event.taken = step.jumps ? 1 : 0;
    event.latency = step.latency.in(signature);
    if (step.alignment != 0) {
      const uint32_t address = (zones_->start_of(step.zone.in(signature)) & ~3U) + step.misalignment.in(signature);
      classify_access(board_->bus, {.alignment = step.alignment}, address, event);
    }
    return event;
  }

  uint32_t advance(Automaton::Position& position, fast::Record record, const fast::CostListener& listener) {
    const std::vector<Step>& steps = steps_[record.block()];
    uint32_t cycles = 0;
    for (const Step& step : steps) {
      Event event = event_of(step, record.signature);
      if (&step == &steps.back() && record.has_jumped()) event.taken = 1;
      cycles += core_->automaton().advance(position, step.traits, event);
      if (listener) listener(step.address, core_->automaton().cost_at(position));
    }
    return cycles;
  }

  const Board* board_;
  Core* core_;
  const fast::Zones* zones_ = nullptr;
  std::vector<std::vector<Step>> steps_;  // By block.
  std::vector<Ending> endings_;           // The latest of each.
};

}  // namespace

std::unique_ptr<fast::Guest> Core::new_guest() { return std::make_unique<Blocks>(*board_, *this); }

}  // namespace twiddle::thumb
