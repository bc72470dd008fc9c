// The checkers on the AVR.

#include "emulator/avr/core.h"
#include "emulator/checks/checker.h"
#include "emulator/checks/tracker.h"

namespace twiddle::checks {
namespace {

using namespace avr;

// avr-gcc's convention.
Platform platform() {
  Platform result{.register_bytes = 1,
                  .data_space = Core::DATA_SPACE,
                  .sp = slot_of(Cell::sp),
                  .sp_to_stack = 1,
                  .stack_alignment = 1,
                  .zero = 1,
                  .kept = {},
                  .spare = {0},
                  .flags = {}};
  for (unsigned number = 2; number < REGISTER_COUNT; number++)
    (number <= 17 || number == 28 || number == 29 ? result.kept : result.spare).push_back(number);
  for (unsigned flag = slot_of(Cell::c); flag <= slot_of(Cell::t); flag++) result.flags.emplace_back(flag, 1);
  return result;
}

template <class Stepper>
class AvrTracker : public Tracker<Stepper, 1> {
  using Base = Tracker<Stepper, 1>;
  using Base::scene_;
  using Base::stepper_;

 public:
  using Base::Base;

  const Board& board() const { return stepper_->board(); }

  Tracked load(Tracked address, unsigned bytes) {
    if (address.value >= board().ram.address) return Base::load(address, bytes);
    note_low_address(Cause::read_outside, address);
    const Tracked value = read_register_space(*this, address.value);
    return address.value < REGISTER_COUNT ? Tracked(value.value, value.marks & SECRET) : value;
  }

  void store(Tracked address, unsigned bytes, Tracked value) {
    if (address.value >= board().ram.address) return Base::store(address, bytes, value);
    note_low_address(Cause::write_outside, address);
    write_register_space(*this, address.value, value);
  }

  Tracked load_flash(Tracked address) {
    this->use_as_address(address.marks);
    const Marks marks = scene_->template load<1>(FLASH_SHADOW + address.value, 1) | Base::looked_up(address, 1);
    return {stepper_->load_flash(address.value), marks};
  }

  Tracked read_peripheral(uint32_t address) { return stepper_->read_peripheral(address); }
  void write_peripheral(uint32_t address, Tracked value) { stepper_->write_peripheral(address, value.value); }
  void stack_pointer_changed(unsigned bytes) { stepper_->stack_pointer_changed(bytes); }

  void skip_if(Tracked condition) {
    this->branch_on(condition.doubt());
    stepper_->skip_if(condition.value);
  }

 private:
  // The registers have addresses, but a pointer to one is nearly always a null pointer.
  void note_low_address(Cause cause, Tracked address) {
    this->use_as_address(address.marks);
    if (address.value < REGISTER_COUNT) scene_->report(cause, scene_->now, 1, address.value);
  }
};

// A number is added a byte at a time. Each byte is judged as if it were the top one, which the last is.
class Sums {
 public:
  explicit Sums(Scene& scene) : scene_(&scene) {}

  // What the wraps of rd and the register above it will be, unless the instruction just copies or clears them.
  struct Forecast {
    unsigned count = 0;
    unsigned first = 0;
    std::array<Wrap, 2> wraps;
  };

  Forecast before(const Instruction& op) {
    if (scene_->plan.listed_bits != 0 && ends_listed_sum(op)) [[unlikely]] {
      if (wrap(op.rd).is_residue() || wrap(op.rr).is_residue()) return {};
    }
    const auto of_rd = [&](Wrap wrap) { return Forecast{.count = 1, .first = op.rd, .wraps = {wrap}}; };
    switch (op.op) {
      case Op::add:
      case Op::adc:
        return of_rd(wrap_of_sum(top_sum(op), 8, wrap(op.rd), wrap(op.rr), scene_->now));
      case Op::sub:
      case Op::sbc:
        if (op.rd == op.rr) return {};
        return of_rd(wrap_of_sum(top_sum(op), 8, wrap(op.rd), wrap(op.rr).negated(), scene_->now));
      case Op::adiw:
      case Op::sbiw:
        return {.count = 1,
                .first = op.rd + 1U,
                .wraps = {wrap_of_sum(word_sum(op), 16, wrap(op.rd + 1), {}, scene_->now)}};
      case Op::mul:
        return {.count = 2, .first = 0, .wraps = {RESIDUE, RESIDUE}};
      case Op::movw:
        return {.count = 2, .first = op.rd, .wraps = {wrap(op.rr), wrap(op.rr + 1)}};
      case Op::com:
      case Op::neg:
      case Op::inc:
      case Op::dec:
        return wrap(op.rd).is_residue() ? of_rd(RESIDUE) : Forecast{};
      default:
        return {};
    }
  }

  void after(const Forecast& forecast) {
    if (forecast.count > 0) scene_->wraps[forecast.first].top = forecast.wraps[0];
    if (forecast.count > 1) scene_->wraps[forecast.first + 1].top = forecast.wraps[1];
  }

 private:
  // The additions or subtractions since the last one that took no carry.
  struct Chain {
    unsigned bytes = 0;
    int64_t sum = 0;
    Site last;
    bool takes_product = false;   // Straight from r0 or r1.
    bool joins_residues = false;  // In its top byte.
  };

  Wrap wrap(unsigned number) const { return number == NO_REGISTER ? Wrap{} : scene_->wraps[number].top; }
  int32_t byte(unsigned number) const { return static_cast<int32_t>(sign_extend(scene_->value(number), 8)); }

  int32_t top_sum(const Instruction& op) const {
    const int32_t right = op.rr == NO_REGISTER ? static_cast<int32_t>(sign_extend<uint32_t>(op.imm, 8)) : byte(op.rr);
    const auto carry = static_cast<int32_t>(op.op == Op::adc || op.op == Op::sbc ? scene_->value(slot_of(Cell::c)) : 0);
    return op.op == Op::add || op.op == Op::adc ? byte(op.rd) + right + carry : byte(op.rd) - right - carry;
  }

  int32_t word_sum(const Instruction& op) const {
    return 256 * byte(op.rd + 1) + static_cast<int32_t>(scene_->value(op.rd)) + (op.op == Op::adiw ? op.imm : -op.imm);
  }

  // With no annotation to say where a product is finished, that is taken to be where it meets an exact number.
  [[gnu::noinline]] bool ends_listed_sum(const Instruction& op) {
    const bool continues = (op.op == Op::adc || op.op == Op::sbc) && chain_.bytes > 0 && chain_.bytes < 4;
    const bool is_move = op.op == Op::mov || op.op == Op::movw || op.op == Op::load || op.op == Op::store ||
                         op.op == Op::lpm || op.op == Op::push || op.op == Op::pop;
    if (is_move) return false;
    if (!continues) {
      const bool is_longer = op.op == Op::adc || op.op == Op::sbc;
      if (is_listed() && !is_longer) scene_->list_sum(chain_.sum, chain_.last);
      chain_ = {};
    }
    if (op.op == Op::adiw || op.op == Op::sbiw) chain_ = {.bytes = 2, .sum = word_sum(op), .last = scene_->now};
    if (!continues && op.op != Op::add && op.op != Op::sub) return false;
    const unsigned below = 8 * chain_.bytes++;
    chain_.sum = (chain_.sum & ((int64_t{1} << below) - 1)) + (int64_t{top_sum(op)} << below);
    chain_.last = scene_->now;
    chain_.takes_product |= op.rr <= 1 && wrap(op.rr).is_residue();
    chain_.joins_residues = wrap(op.rr).is_residue() && wrap(op.rd).is_residue();
    return is_listed();
  }

  bool is_listed() const {
    return 8 * chain_.bytes == scene_->plan.listed_bits && !chain_.takes_product && !chain_.joins_residues;
  }

  Scene* scene_;
  Chain chain_;
};

class AvrChecker final : public CheckerOn<Core>, public ExecutingUse {
 public:
  AvrChecker(const Board& board, Run& run, Memory& memory, const Call& call, Plan plan)
      : CheckerOn(run, memory, call, std::move(plan), platform()), board_(&board), sums_(scene_) {
    begin(call);
  }

  template <class Stepper>
  void execute(Stepper& stepper, const Instruction& op) {
    const Sums::Forecast forecast = sums_.before(op);
    const bool doubles = (op.op == Op::add || op.op == Op::adc) && op.rd == op.rr;
    const Marks carry = op.op == Op::adc ? scene_.marks[slot_of(Cell::c)] : 0;
    const Marks shifted = doubles ? doubled(scene_.marks[op.rd], carry, 8) : 0;
    AvrTracker<Stepper> tracker(stepper, scene_);
    avr::execute(tracker, op);
    if (doubles) scene_.marks[op.rd] = shifted;
    sums_.after(forecast);
    // This is how avr-gcc makes room for a few variables.
    if (op.op == Op::rcall && op.label == 0) [[unlikely]] {
      scene_.shadow.undefine({.address = scene_.lowest_stack_byte(), .bytes = return_address_bytes(*board_)});
    }
  }

 private:
  Stop run_to(uint32_t end) override {
    return step_to(*typed_run_, end, [&] { core_->step(*this); });
  }

  Return way_back() const override {
    Return back{.address = 0, .stack = scene_.lowest_stack_byte()};
    Fault ignored;
    for (unsigned byte = 0; byte < return_address_bytes(*board_); byte++)
      back.address = back.address << 8 | scene_.core.memory->load(Core::DATA_SPACE + back.stack++, 1, ignored);
    back.address *= 2;
    return back;
  }

  const Board* board_;
  Sums sums_;
};

}  // namespace

std::unique_ptr<Checker> new_avr_checker(const Board& board, Run& run, Memory& memory, const Call& call, Plan plan) {
  return std::make_unique<AvrChecker>(board, run, memory, call, std::move(plan));
}

}  // namespace twiddle::checks
