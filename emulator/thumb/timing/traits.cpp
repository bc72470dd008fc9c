#include "emulator/thumb/timing/traits.h"

#include <algorithm>
#include <bit>

namespace twiddle::thumb {
namespace {

RegisterMask mask_of(unsigned number) { return number == NO_REGISTER ? 0 : 1U << number; }

void describe_access(const Instruction& op, Kind kind, bool is_store, Traits& traits) {
  const RegisterMask listed = op.list | mask_of(op.rt) | mask_of(op.rt2);
  traits.kind = kind;
  traits.holds_fetch = true;
  traits.transfers = op.rt2 != NO_REGISTER ? 2 : std::max(std::popcount(op.list), 1);
  traits.alignment = kind == Kind::multiple ? 4 : op.bytes;
  traits.is_store = is_store;
  traits.is_indexed = op.rm != NO_REGISTER;
  traits.base = mask_of(op.rn);
  traits.address_sources = traits.base | mask_of(op.rm);
  if (is_store) return;

  // L4: a loaded value is forwarded in time, unless it has to share the way with a writeback.
  traits.results = listed;
  const RegisterMask last = op.rt2 != NO_REGISTER ? mask_of(op.rt2) : std::bit_floor(listed);
  traits.late_results = op.writeback != 0 || (kind == Kind::multiple && op.size == 2) ? last : 0;
  if ((listed & mask_of(PC)) != 0) traits.target = Target::after_load;
}

// A5: one word is timed like `ldr` or `str`, and a double register or a list like `ldm` or `stm`.
void describe_float_access(const Instruction& op, bool is_store, Traits& traits) {
  const Kind single = is_store ? Kind::store : Kind::load;
  describe_access(op, op.bytes == 4 && op.float_list == 0 ? single : Kind::multiple, is_store, traits);
  traits.transfers = op.bytes / 4;
}

void describe_branch(Target target, Traits& traits) {
  traits.kind = Kind::branch;
  traits.target = target;
}

void describe_arithmetic(Kind kind, Traits& traits) {
  traits.kind = kind;
  traits.holds_fetch = true;
}

// A1 to A3
void describe_slow_multiply(const Instruction& op, Traits& traits) {
  if (op.rd != NO_REGISTER) {
    describe_arithmetic(Kind::multiply_accumulate, traits);
    if (op.op == Op::mla && op.ra != op.rn && op.ra != op.rm) traits.early_addend = mask_of(op.ra);
  } else {
    describe_arithmetic(Kind::long_multiply, traits);
    traits.late_results = mask_of(op.rd_hi);  // The low word is ready sooner.
    if (op.op == Op::multiply_long) traits.early_result = mask_of(op.rd_hi);
  }
}

// T4
uint8_t system_cycles(Op op) {
  if (op == Op::wfe || op == Op::wfi) return 1;
  return op == Op::mrs || op == Op::msr || op == Op::barrier || op == Op::isb ? 2 : 0;
}

}  // namespace

Traits traits_of(const CoreTiming& core, const Instruction& op) {
  Traits traits{.size = op.size, .is_word_aligned = op.address % 4 == 0};
  traits.results = traits.late_results = mask_of(op.rd) | mask_of(op.rd_lo) | mask_of(op.rd_hi);
  traits.has_slow_writeback = op.writeback != 0 && !core.fast_writeback;
  if (core.two_stage) traits.system_cycles = system_cycles(op.op);
  const Target from_register = op.rm == LR ? Target::from_lr : Target::in_execute;
  switch (op.op) {
    case Op::load:
    case Op::load_exclusive:
      describe_access(op, Kind::load, false, traits);
      break;
    case Op::table_branch:
      describe_access(op, Kind::load, false, traits);
      traits.target = Target::after_lookup;
      break;
    case Op::store:
    case Op::store_exclusive:
      describe_access(op, Kind::store, true, traits);
      break;
    case Op::load_pair:
    case Op::load_multiple:
      describe_access(op, Kind::multiple, false, traits);
      break;
    case Op::store_pair:
    case Op::store_multiple:
      describe_access(op, Kind::multiple, true, traits);
      break;
    case Op::load_float:
    case Op::load_floats:
      describe_float_access(op, false, traits);
      break;
    case Op::store_float:
    case Op::store_floats:
      describe_float_access(op, true, traits);
      break;
    case Op::b:
    case Op::b_if:
      traits.fetches_target_early = true;
      [[fallthrough]];
    case Op::bl:
      describe_branch(Target::in_decode, traits);
      break;
    case Op::bx:
    case Op::blx:
      describe_branch(from_register, traits);
      break;
    case Op::cbz:
    case Op::cbnz:
      describe_branch(Target::in_execute, traits);
      traits.holds_fetch = true;
      break;
    case Op::isb:
      describe_branch(Target::after_alu, traits);
      break;
    case Op::mov:
    case Op::add:
      if (op.rd == PC) describe_branch(op.op == Op::mov ? from_register : Target::after_alu, traits);
      break;
    case Op::mla:
    case Op::mls:
    case Op::multiply_long:
    case Op::multiply_accumulate_long:
      if (!core.fast_multiplier) describe_slow_multiply(op, traits);
      break;
    case Op::move_from_float:
    case Op::vmrs:
      traits.results = traits.late_results = mask_of(op.rt) | mask_of(op.rt2);
      [[fallthrough]];
    case Op::move_to_float:
      if (op.rt2 != NO_REGISTER) traits.kind = Kind::register_pair;
      break;
    case Op::divide:
      describe_arithmetic(Kind::divide, traits);
      break;
    case Op::mul:
      traits.kind = Kind::multiply;
      break;
    case Op::nop:
      traits.kind = Kind::nop;
      break;
    case Op::it:
      traits.kind = Kind::it;
      break;
    default:
      break;
  }
  return traits;
}

}  // namespace twiddle::thumb
