// Runs the Thumb semantics over symbols, to make blocks.

#include "emulator/thumb/core.h"
#include "emulator/thumb/timing/block_timer.h"

namespace twiddle::thumb {
namespace {

using fast::Symbol;

uint32_t possible_bits(unsigned number) { return number == SP ? ~3U : ~0U; }
uint32_t possible_bits(Cell cell) { return cell <= Cell::q ? 1 : ~0U; }

// The machine for one instruction.
class Describer {
 public:
  using Value = Symbol;
  using Cell = thumb::Cell;

  Describer(fast::Builder& builder, const State& state, const Core::Decoded& op, uint8_t& it_state,
            BlockTimer::Plan& plan)
      : builder_(&builder), state_(&state), op_(&op), it_state_(&it_state), plan_(&plan), in_it_block_(it_state != 0) {}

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
    fast::Observation& latency = plan_->steps.back().latency;
    if (op_->traits.kind == Kind::divide) {
      latency = builder_->observe(divide_latency(n, m, op_->is_signed != 0), BlockTimer::LATENCY_BITS);
    } else if (op_->traits.kind == Kind::long_multiply) {
      latency = builder_->observe_operands(n, m, BlockTimer::LATENCY_BITS);
      plan_->steps.back().usual_latency = thumb::latency(*op_, ~0U, ~0U);
      plan_->multiplications.push_back({.op = *op_, .lowest_bit = latency.lowest});
    }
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
      BlockTimer::Step& step = plan_->steps.back();
      step.alignment = traits.alignment;
      step.zone = builder_->observe(access_.zone, fast::Zones::NUMBER_BITS);
      step.misalignment = builder_->observe(access_.misalignment, 2);
    }
    return std::exchange(accessed_bytes_, accessed_bytes_ + bytes);
  }

  fast::Builder* builder_;
  const State* state_;
  const Core::Decoded* op_;
  uint8_t* it_state_;
  BlockTimer::Plan* plan_;
  bool in_it_block_;
  fast::Access access_;
  uint32_t accessed_bytes_ = 0;
};

class Blocks final : public fast::Guest {
 public:
  Blocks(const Board& board, Core& core) : board_(&board), core_(&core), timer_(board.bus, core.automaton()) {}

  std::vector<uint32_t> timing_borders() const override { return access_borders(board_->bus); }
  bool can_enter() const override { return core_->state.it_state == 0 && core_->state.registers[SP] % 4 == 0; }

  void describe(fast::Builder& builder, uint32_t number) override {
    BlockTimer::Plan& plan = timer_.start_plan(number);
    uint8_t it_state = 0;
    while (builder.continues()) {
      while (describe_instruction(builder, it_state, plan) && it_state != 0) {
      }
    }
  }

  void time(const fast::Log& log, const fast::Zones& zones) override {
    core_->state.progress.cycles += timer_.advance(core_->state.timing, log, zones);
  }

  void forget_blocks() override { timer_.clear(); }

 private:
  bool describe_instruction(fast::Builder& builder, uint8_t& it_state, BlockTimer::Plan& plan) {
    Fault fault;
    const Core::Decoded* op = core_->instruction_at(builder.pc(), fault);
    if (op == nullptr || op->defect != FaultKind::none || (it_state != 0 && op->is_misplaced(it_state))) {
      builder.refuse();
      return false;
    }
    Describer machine(builder, core_->state, *op, it_state, plan);
    Symbol condition = 1U;
    if (it_state != 0 && op->op != Op::bkpt) condition = condition_holds(machine, it_state >> 4);
    it_state = advanced(it_state);
    builder.begin_instruction(op->size, condition);
    plan.steps.push_back({.traits = op->traits_number, .runs = builder.observe(condition, 1)});
    execute(machine, *op);
    plan.steps.back().jumps = builder.has_jumped_for_certain();
    return true;
  }

  const Board* board_;
  Core* core_;
  BlockTimer timer_;
};

}  // namespace

std::unique_ptr<fast::Guest> Core::new_guest() { return std::make_unique<Blocks>(*board_, *this); }

}  // namespace twiddle::thumb
