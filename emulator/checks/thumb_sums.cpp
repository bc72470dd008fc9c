#include "emulator/checks/thumb_sums.h"

#include "emulator/thumb/semantics/operands.h"

namespace twiddle::checks {
namespace {

using namespace thumb;

constexpr int32_t half(int32_t word, unsigned is_top) { return static_cast<int16_t>(word >> 16 * is_top); }
constexpr bool fits_half(int64_t number) { return number == static_cast<int16_t>(number); }

struct Operand {
  int32_t value = 0;
  Wraps wraps;
};

class Sum {
 public:
  Sum(Scene& scene, const Instruction& op) : scene_(&scene), op_(&op) {}

  Wraps wraps() {
    const Instruction& op = *op_;
    const auto carry = static_cast<int32_t>(scene_->value(slot_of(Cell::c)));
    switch (op.op) {
      case Op::add:
      case Op::adc:
        return sum(reg(op.rn), second(), 1, op.op == Op::adc ? carry : 0);
      case Op::sub:
      case Op::sbc:
        return op.rn == op.rm && op.amount == 0 ? Wraps{}
                                                : sum(reg(op.rn), second(), -1, op.op == Op::sbc ? carry - 1 : 0);
      case Op::rsb:
        return sum(second(), reg(op.rn), -1, 0);
      case Op::mov:
        return second().wraps;
      case Op::extend:
        return op.is_signed != 0 && op.bytes == 2 && op.rn == NO_REGISTER ? widened(lane(op.rm, op.amount / 16))
                                                                          : Wraps{};
      case Op::lanes_wrapping:
        return op.bytes == 2 ? Wraps{.top = lane_sum(1), .low = lane_sum(0)} : Wraps{};
      default:
        return accumulated(product());
    }
  }

 private:
  Operand reg(unsigned number) const {
    if (number >= PC) return {};
    return {.value = static_cast<int32_t>(scene_->value(number)), .wraps = scene_->wraps[number]};
  }

  Wrap lane(unsigned number, unsigned is_top) const {
    return is_top != 0 ? scene_->wraps[number].top : scene_->wraps[number].low;
  }

  // Shifting bits out is how they are thrown away, so it is no wrap.
  Operand second() const {
    const Instruction& op = *op_;
    if (op.rm == NO_REGISTER) return {.value = static_cast<int32_t>(op.imm), .wraps = {}};
    const Operand plain = reg(op.rm);
    if (op.amount == 0 && op.shift != RRX) return plain;
    const auto value = static_cast<int32_t>(shifted<uint32_t>(op.shift, plain.value, op.amount));
    const bool is_exact = op.shift == LSR || op.shift == ASR ||
                          (op.shift == LSL && value >> op.amount % 32 == plain.value && plain.wraps.top.excess == 0);
    return {.value = value, .wraps = {.top = is_exact ? Wrap{} : RESIDUE, .low = is_exact ? Wrap{} : RESIDUE}};
  }

  Wraps sum(const Operand& left, const Operand& right, int sign, int32_t carry) {
    const auto term = [&](const Wrap& wrap) { return sign < 0 ? wrap.negated() : wrap; };
    const int64_t whole = int64_t{left.value} + sign * int64_t{right.value} + carry;
    Wraps result{.top = wrap_of_sum(whole, 32, left.wraps.top, term(right.wraps.top), scene_->now), .low = {}};
    if (result.top.excess != 0 || !fits_half(whole)) {
      const int32_t low = half(left.value, 0) + sign * half(right.value, 0) + carry;
      result.low = wrap_of_sum(low, 16, left.wraps.low, term(right.wraps.low), scene_->now);
    }
    const uint32_t bits = scene_->plan.listed_bits;
    const bool are_exact = left.wraps.top.excess == 0 && right.wraps.top.excess == 0;
    if (are_exact && (bits == 32 || (bits == 16 && fits_half(left.value) && fits_half(right.value))))
      scene_->list_sum(whole, scene_->now);
    return result;
  }

  // uadd16 gives the same bits as sadd16, and is often written for it.
  Wrap lane_sum(unsigned is_top) {
    const Instruction& op = *op_;
    const bool subtracts = bit<unsigned>(op.subtracts, is_top) != 0;
    const unsigned other = is_top ^ op.m_top;
    const int32_t right = half(reg(op.rm).value, other);
    const int32_t whole = half(reg(op.rn).value, is_top) + (subtracts ? -right : right);
    if (scene_->plan.listed_bits == 16) scene_->list_sum(whole, scene_->now);
    const Wrap of_right = lane(op.rm, other);
    return wrap_of_sum(whole, 16, lane(op.rn, is_top), subtracts ? of_right.negated() : of_right, scene_->now);
  }

  // A factor is taken as it is held: whoever multiplies a wrapped number means its residue.
  int64_t product() const {
    const Instruction& op = *op_;
    const int32_t n = reg(op.rn).value;
    const int32_t m = reg(op.rm).value;
    if (op.op == Op::multiply_halves) return int64_t{half(n, op.n_top)} * half(m, op.m_top);
    if (op.op == Op::multiply_word_by_half) return int64_t{n} * half(m, op.m_top) >> 16;
    if (op.op != Op::multiply_dual) return op.op == Op::mls ? -(int64_t{n} * m) : int64_t{n} * m;
    const int64_t top = int64_t{half(n, 1)} * half(m, op.m_top ^ 1U);
    return int64_t{half(n, 0)} * half(m, op.m_top) + (op.subtracts != 0 ? -top : top);
  }

  Wraps accumulated(int64_t product) {
    const Operand addend = reg(op_->ra);
    const int64_t whole = addend.value + product;
    const bool is_plain_sum = op_->ra != NO_REGISTER && addend.wraps.top.excess == 0 && product == int32_t(product);
    if (is_plain_sum && scene_->plan.listed_bits == 32) scene_->list_sum(whole, scene_->now);
    const Wrap top = wrap_of_sum(whole, 32, addend.wraps.top, {}, scene_->now);
    return {.top = top, .low = top.excess == 0 && fits_half(whole) ? Wrap{} : RESIDUE};
  }

  Scene* scene_;
  const Instruction* op_;
};

}  // namespace

Wraps wraps_after(Scene& scene, const Instruction& op) { return Sum(scene, op).wraps(); }

}  // namespace twiddle::checks
