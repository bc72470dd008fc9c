#include "emulator/checks/values.h"

namespace twiddle::checks {
namespace {

int64_t narrowed(uint64_t value, unsigned bits, bool is_signed) {
  const unsigned spare = 64 - bits;
  return is_signed ? static_cast<int64_t>(value << spare) >> spare : static_cast<int64_t>(value << spare >> spare);
}

// The assembler's operators, as docs/annotations.md describes them. The host writes the rest in terms of these.
uint64_t apply(TermKind kind, int64_t left, int64_t right) {
  const auto [a, b] = std::pair<uint64_t, uint64_t>(left, right);
  switch (kind) {
    case TermKind::times:
      return a * b;
    case TermKind::divided:
      if (right == -1) return 0 - a;
      return right == 0 ? 0 : left / right;
    case TermKind::remainder:
      return right == 0 || right == -1 ? 0 : left % right;
    case TermKind::shifted_left:
      return b > 63 ? 0 : a << b;
    case TermKind::shifted_right:
      return b > 63 ? 0 : a >> b;
    case TermKind::either:
      return a | b;
    case TermKind::both:
      return a & b;
    case TermKind::differing:
      return a ^ b;
    case TermKind::plus:
      return a + b;
    case TermKind::minus:
      return a - b;
    case TermKind::equal:
      return left == right ? UINT64_MAX : 0;
    default:
      return left < right ? UINT64_MAX : 0;
  }
}

}  // namespace

uint64_t Values::in_registers(const Place& place) const {
  uint64_t value = 0;
  for (const uint32_t number : place.registers)
    value = value << 8 * scene_->platform.register_bytes | scene_->core.registers[number];
  return value;
}

std::optional<int64_t> Values::read(const Place& place, uint32_t address) const {
  if (!place.is_memory) return narrowed(in_registers(place) >> place.lowest_bit, place.bits, place.is_signed);
  const AddressRange range{.address = address, .bytes = place.bits / 8};
  const uint8_t* bytes = scene_->core.memory->find(range.moved_up(scene_->platform.data_space));
  if (bytes == nullptr) return std::nullopt;
  uint64_t value = Memory::word_at(bytes);
  if (range.bytes > 4) value |= uint64_t{Memory::word_at(bytes + 4)} << 32;
  return narrowed(value, place.bits, place.is_signed);
}

std::optional<int64_t> Values::evaluate(const std::vector<Term>& formula) {
  operands_.clear();
  for (const auto& [kind, number, place] : formula) {
    if (kind == TermKind::place) {
      const std::optional<int64_t> value = read(place, address_of(place));
      if (!value) return std::nullopt;
      operands_.push_back(*value);
    } else if (kind == TermKind::constant || kind == TermKind::argument) {
      operands_.push_back(kind == TermKind::constant ? number : arguments_[number]);
    } else {
      const int64_t right = operands_.back();
      operands_.pop_back();
      operands_.back() = static_cast<int64_t>(apply(kind, operands_.back(), right));
    }
  }
  return operands_.back();
}

void Values::remember(uint32_t number) {
  const Watch& watch = scene_->plan.watches[number];
  const uint32_t address = address_of(watch.place);
  const int64_t value = read(watch.place, address).value_or(0);
  arguments_[number] = watch.length != 0 ? address : narrowed(value, watch.bits, watch.is_signed);
}

// Null for a number that does not end where a wrap is kept.
Wrap* Values::wrap_in_registers(const Watch& watch) const {
  const Place& place = watch.place;
  Wraps& wraps = scene_->wraps[place.registers.front()];
  const unsigned register_bits = 8 * scene_->platform.register_bytes;
  const unsigned end = place.lowest_bit + std::min(place.bits, watch.bits);
  if (end == register_bits * place.registers.size()) return &wraps.top;
  return end == 16 && register_bits == 32 ? &wraps.low : nullptr;
}

void Values::judge(uint32_t number, uint32_t address) {
  const Watch& watch = scene_->plan.watches[number];
  const Place& place = watch.place;
  Wrap none;
  if (place.registers.empty()) {
    if (const std::optional<int64_t> value = evaluate(watch.formula)) judge_number(number, *value, none, 0);
    return;
  }
  if (!place.is_memory) {
    Wrap* wrap = wrap_in_registers(watch);
    return judge_number(number, read(place, 0).value_or(0), wrap != nullptr ? *wrap : none, 0);
  }
  const unsigned bytes = place.bits / 8;
  const bool has_wraps = scene_->platform.register_bytes == 1 || bytes % 2 == 0;
  for (uint32_t index = 0; index < std::max(watch.length, 1U); index++, address += bytes) {
    const std::optional<int64_t> value = read(place, address);
    if (!value) return;
    // Working space need not be filled.
    if ((scene_->shadow.marks_at(address) & UNDEFINED) != 0) continue;
    Wrap wrap = has_wraps ? scene_->shadow.wrap_at(address + bytes - 1) : none;
    judge_number(number, *value, wrap, index);
    if (has_wraps) scene_->shadow.set_wrap(address + bytes - 1, wrap);
  }
}

// From here on, a signed number is taken to be what it seems, and an unsigned one that has wrapped to be a residue.
void Values::judge_number(uint32_t number, int64_t value, Wrap& wrap, uint32_t index) {
  const Watch& watch = scene_->plan.watches[number];
  const int64_t held = narrowed(value, watch.bits, watch.is_signed);
  const bool has_wrapped = !watch.may_wrap && (wrap.has_wrapped() || held != value);
  if (has_wrapped) [[unlikely]] {
    scene_->report(Cause::overflow, wrap.has_wrapped() ? wrap.site : scene_->now, number, value, index);
  }
  if (watch.is_signed) {
    wrap.excess = 0;
  } else if (wrap.excess != 0) {
    wrap = RESIDUE;
  }

  // Flipping the top bit puts unsigned numbers of 64 bits in signed order.
  const int64_t flip = watch.bits == 64 && !watch.is_signed ? INT64_MIN : 0;
  const int64_t ordered = (watch.may_wrap ? held : value) ^ flip;
  scene_->peaks[watch.peak].note(ordered);
  if (!has_wrapped && (ordered < (watch.low ^ flip) || ordered > (watch.high ^ flip))) [[unlikely]] {
    scene_->report(Cause::range, scene_->now, number, held, index);
  }
}

void Values::declassify(const Watch& watch) {
  const Place& place = watch.place;
  scene_->peaks[watch.peak].note(0);
  if (!place.is_memory) {
    const Marks named = SECRET >> (32 - std::min(place.bits, 32U)) << place.lowest_bit;
    for (const uint32_t number : place.registers) scene_->marks[number] &= ~named;
    return;
  }
  // Memory that is not mapped has no secrets, which also bounds a wild count.
  const AddressRange first{.address = address_of(place), .bytes = 1};
  const AddressRange start = first.moved_up(scene_->platform.data_space);
  const AddressRange ram = scene_->core.memory->ram_around(start);
  const int64_t room = ram.bytes == 0 ? 0 : static_cast<int64_t>(ram.end() - start.address);
  const int64_t count = std::min(evaluate(watch.formula).value_or(0), room);
  for (uint32_t address = first.address; address < first.address + count; address++)
    scene_->shadow.mark(address, scene_->shadow.marks_at(address) & UNDEFINED);
}

}  // namespace twiddle::checks
