// The checkers on the Cortex-M cores.

#include "emulator/checks/checker.h"
#include "emulator/checks/thumb_sums.h"
#include "emulator/checks/tracker.h"
#include "emulator/thumb/core.h"

namespace twiddle::checks {
namespace {

using namespace thumb;

constexpr unsigned CONDITION_FLAGS = 4;

// The AAPCS.
Platform platform(const Board& board) {
  Platform result{.register_bytes = 4,
                  .data_space = Core::DATA_SPACE,
                  .sp = SP,
                  .sp_to_stack = 0,
                  .stack_alignment = 8,
                  .zero = NO_REGISTER,
                  .kept = {4, 5, 6, 7, 8, 9, 10, 11},
                  .spare = {0, 1, 2, 3, 12},
                  .flags = {{slot_of(Cell::ge), 0xf}}};
  for (unsigned number = 0; board.has(Feature::fpu) && number < SINGLE_REGISTERS; number++)
    (number >= 16 ? result.kept : result.spare).push_back(slot_of(single(number)));
  for (unsigned flag = 0; flag < CONDITION_FLAGS; flag++) result.flags.emplace_back(slot_of(Cell::n) + flag, 1);
  return result;
}

// The multiplier looks only at whether each half of a factor is zero, and at its sign. So these stand for every
// value that the secret bits might have.
[[gnu::noinline]] bool can_vary(const Instruction& op, Tracked n, Tracked m) {
  const auto choice = [](Tracked factor, unsigned parts) {
    const uint32_t ones = bit(parts, 0) * 0xffff | bit(parts, 1) * 0x7fff0000 | bit(parts, 2) << 31;
    return static_cast<uint32_t>((factor.value & ~factor.marks) | (ones & factor.marks));
  };
  const unsigned cycles = latency(op, n.value, m.value);
  for (unsigned parts = 0; parts < 64; parts++) {
    if (latency(op, choice(n, parts), choice(m, parts >> 3)) != cycles) return true;
  }
  return false;
}

constexpr uint32_t bits_of(Cell cell) {
  if (cell <= Cell::q) return 1;
  return cell == Cell::ge ? 0xf : ~0U;
}

// Whether an instruction in an IT block runs may itself be marked.
struct Condition {
  Marks doubt = 0;
  bool is_rehearsal = false;  // It does not run, and is only tried to see what it would change.
};

template <class Stepper>
class ThumbTracker : public Tracker<Stepper, 4> {
  using Base = Tracker<Stepper, 4>;
  using Base::scene_;
  using Base::stepper_;

 public:
  ThumbTracker(Stepper& stepper, Scene& scene, const Instruction& op, Kind kind, Condition condition)
      : Base(stepper, scene), op_(&op), kind_(kind), condition_(condition) {}

  void set_reg(unsigned number, Tracked value) {
    if (condition_.doubt != 0 && number != SP) [[unlikely]] {
      value = in_doubt(number, value, ~0U);
    }
    Base::set_reg(number, value);
  }

  Tracked get(Cell cell) {
    Tracked value = Base::get(cell);
    if (cell >= Cell::s0) value.wraps = &scene_->wraps[slot_of(cell)];
    return value;
  }

  void set(Cell cell, Tracked value) {
    if (condition_.doubt != 0) [[unlikely]] {
      value = in_doubt(slot_of(cell), value, bits_of(cell));
    }
    if (cell < Cell::s0) return Base::set(cell, value);
    stepper_->set(cell, value.value);
    this->write_whole(slot_of(cell), value);
  }

  Tracked load(Tracked address, unsigned bytes) {
    address.marks |= condition_.doubt;
    if (!condition_.is_rehearsal) return Base::load(address, bytes);
    this->use_as_address(condition_.doubt);
    return 1U;  // Which will do for pc too.
  }

  void store(Tracked address, unsigned bytes, Tracked value) {
    if (condition_.is_rehearsal) [[unlikely]] {
      this->use_as_address(condition_.doubt);
      for (uint32_t byte = address.value; byte != address.value + bytes; byte++)
        scene_->shadow.mark(byte, scene_->shadow.marks_at(byte) | condition_.doubt);
      return;
    }
    address.marks |= condition_.doubt;
    value.marks |= condition_.doubt;
    Base::store(address, bytes, value);
  }

  void store_if(Tracked condition, Tracked address, unsigned bytes, Tracked value) {
    if (condition.value != 0) return store(address, bytes, value);
    stepper_->store_if(0, address.value, bytes, value.value);
  }

  void jump(Tracked target, Arrival arrival) {
    target.marks |= condition_.doubt;
    Base::jump(target, arrival);
  }

  bool in_it_block() const { return stepper_->in_it_block(); }
  void begin_it_block(unsigned it_state) { stepper_->begin_it_block(it_state); }

  void cost_may_depend_on(Tracked n, Tracked m) {
    stepper_->cost_may_depend_on(n.value, m.value);
    if (((n.marks | m.marks) & SECRET) == 0 || condition_.is_rehearsal) return;
    if (kind_ == Kind::divide) scene_->report(Cause::secret_division, scene_->now);
    if (kind_ == Kind::long_multiply && can_vary(*op_, n, m)) scene_->report(Cause::secret_product, scene_->now);
  }

 private:
  Tracked in_doubt(unsigned slot, Tracked value, uint32_t bits) const {
    const Marks doubt = condition_.doubt & in_both(bits);
    if (condition_.is_rehearsal) return {value.value, scene_->marks[slot] | doubt, &scene_->wraps[slot]};
    return {value.value, value.marks | doubt, value.wraps};
  }

  const Instruction* op_;
  Kind kind_;
  Condition condition_;
};

class ThumbChecker final : public CheckerOn<Core>, public ExecutingUse {
 public:
  ThumbChecker(const Board& board, Run& run, Memory& memory, const Call& call, Plan plan)
      : CheckerOn(run, memory, call, std::move(plan), platform(board)) {
    begin(call);
  }

  template <class Stepper>
  void execute(Stepper& stepper, const Core::Decoded& op) {
    const bool is_sum = may_wrap(op) && !condition_.is_rehearsal;
    const Wraps wraps = is_sum ? wraps_after(scene_, op) : Wraps{};
    const bool is_with_itself = op.rn == op.rm && op.rn < PC && op.amount == 0 && op.shift != RRX;
    const Marks own = is_with_itself ? scene_.marks[op.rn] : 0;
    const Marks carry = scene_.marks[slot_of(Cell::c)];
    if (own != 0 && cancels(op)) scene_.marks[op.rn] = 0;

    ThumbTracker<Stepper> tracker(stepper, scene_, op, op.traits.kind, condition_);
    thumb::execute(tracker, op);

    if (own != 0) mend_own_marks(op, own, carry);
    if (is_sum) scene_.wraps[op.rd] = wraps;
    if (condition_.is_rehearsal) return;
    if (op.op == Op::load && op.is_signed != 0 && op.bytes == 2) scene_.wraps[op.rt] = widened(scene_.loaded.low);
    if (op.rd_lo != NO_REGISTER) scene_.wraps[op.rd_lo] = {.top = RESIDUE, .low = RESIDUE};
  }

 private:
  // After an IT block, the two ways through it have this many instructions to fall into step again.
  static constexpr unsigned SETTLING_INSTRUCTIONS = 6;

  struct Lap {
    uint64_t cycles;
    uint32_t pc;
    uint32_t timing;
  };

  // With a register as both operands, these do not depend on it.
  static bool cancels(const Instruction& op) {
    return op.op == Op::eor || op.op == Op::sub || op.op == Op::sbc || op.op == Op::rsb || op.op == Op::bic ||
           op.op == Op::orn;
  }

  [[gnu::noinline]] void mend_own_marks(const Instruction& op, Marks own, Marks carry) {
    if (cancels(op) && (op.rd != op.rn || condition_.is_rehearsal)) scene_.marks[op.rn] |= own;
    if ((op.op == Op::add || op.op == Op::adc) && op.rd < SP && condition_.doubt == 0)
      scene_.marks[op.rd] = doubled(own, op.op == Op::adc ? carry : 0, 32);
  }

  Stop run_to(uint32_t end) override {
    return step_to(*typed_run_, end, [&] { core_->state.it_state == 0 ? step() : step_conditionally(); });
  }

  Return way_back() const override { return {.address = scene_.value(LR) & ~1U, .stack = scene_.value(SP)}; }

  [[gnu::noinline]] void step() { core_->step(*this); }

  // `flags` has a bit for each, from N upwards.
  void flip(unsigned flags) {
    for (unsigned flag = 0; flag < CONDITION_FLAGS; flag++) core_->state.cells[flag] ^= bit(flags, flag);
  }

  bool is_next_to_run() {
    IgnoredUse use;
    Stepper machine(core_->state, *scene_.core.memory, core_->system, use);
    return condition_holds(machine, core_->state.it_state >> 4) != 0;
  }

  // Flags with this mask that would together turn the next instruction's condition round, or 0.
  unsigned deciding_flags(Marks mask) {
    unsigned marked = 0;
    for (unsigned flag = 0; flag < CONDITION_FLAGS; flag++)
      marked |= (scene_.marks[slot_of(Cell::n) + flag] & mask) != 0 ? 1U << flag : 0;
    const bool runs = is_next_to_run();
    for (unsigned flags = 1; flags <= marked; flags++) {
      if ((flags & ~marked) != 0) continue;
      flip(flags);
      const bool turns = is_next_to_run() != runs;
      flip(flags);
      if (!turns) continue;
      if (mask == scene_.plan.followed) scene_.follow(scene_.lineages[slot_of(Cell::n) + std::countr_zero(flags)]);
      return flags;
    }
    return 0;
  }

  [[gnu::noinline]] void step_conditionally() {
    const unsigned secret_flags = deciding_flags(SECRET);
    const unsigned undefined_flags = deciding_flags(UNDEFINED);
    // A block's instructions share their flags, so they are timed together.
    if (secret_flags != 0 && scene_.now.position >= timed_until_ && !scene_.plan.keeps_history)
      time_block(secret_flags);
    condition_.doubt = (secret_flags != 0 ? SECRET : 0) | (undefined_flags != 0 ? UNDEFINED : 0);
    if (condition_.doubt != 0 && !is_next_to_run()) {
      const State before = core_->state;
      flip(secret_flags != 0 ? secret_flags : undefined_flags);
      condition_.is_rehearsal = true;
      step();
      core_->state = before;
    }
    step();
    condition_ = {};
  }

  // Runs the rest of the block and a little more, unchecked, and takes it all back. What follows the block gets the
  // registers of `settled`, or sets them if it is empty, so that only the block can make a difference.
  std::vector<Lap> trial(unsigned flipped, unsigned length, std::optional<State>& settled) {
    State& state = core_->state;
    const State before = state;
    const Memory::Snapshot memory = scene_.core.memory->snapshot();
    flip(flipped);
    run_->restart_history();
    std::vector<Lap> laps;
    for (Stop stop = Stop::paused; stop == Stop::paused && laps.size() < length + SETTLING_INSTRUCTIONS;) {
      stop = run_->run(1);
      laps.push_back({.cycles = state.progress.cycles, .pc = state.progress.pc, .timing = state.timing.state});
      if (laps.size() != length) continue;
      if (!settled) settled = state;
      state.registers = settled->registers;
      state.cells = settled->cells;
      run_->restart_history();
    }
    state = before;
    scene_.core.memory->restore(memory);
    return laps;
  }

  // The instruction of the block that makes the two ways differ in cycles, counted from the next. A block that
  // jumps is a branch, and is reported as one.
  std::optional<Site> uneven_site(unsigned flags, unsigned length) {
    std::optional<State> settled;
    const std::vector<Lap> real = trial(0, length, settled);
    const std::vector<Lap> other = trial(flags, length, settled);
    size_t common = 0;
    while (common < std::min(real.size(), other.size()) && real[common].pc == other[common].pc) {
      common++;
      if (common >= length && real[common - 1].timing == other[common - 1].timing) break;
    }
    if (common < length || real[common - 1].cycles == other[common - 1].cycles) return std::nullopt;
    uint32_t first = 0;
    while (first < length && real[first].cycles == other[first].cycles) first++;
    if (first == 0 || first == length) return Site{.address = scene_.now.address};
    return Site{.address = real[first - 1].pc, .position = first};
  }

  void time_block(unsigned flags) {
    const State& state = core_->state;
    const unsigned length = 4 - std::countr_zero(state.it_state);
    timed_until_ = scene_.now.position + length;
    const auto [verdict, is_new] = verdicts_.try_emplace(uint64_t{scene_.now.address} << 32 | state.timing.state);
    if (is_new) verdict->second = uneven_site(flags, length);
    if (const std::optional<Site> site = verdict->second)
      scene_.report(Cause::secret_condition,
                    {.address = site->address, .position = scene_.now.position + site->position});
  }

  Condition condition_;
  uint32_t timed_until_ = 0;
  std::map<uint64_t, std::optional<Site>> verdicts_;  // By the block's address and the pipeline's state.
};

}  // namespace

std::unique_ptr<Checker> new_thumb_checker(const Board& board, Run& run, Memory& memory, const Call& call, Plan plan) {
  return std::make_unique<ThumbChecker>(board, run, memory, call, std::move(plan));
}

}  // namespace twiddle::checks
