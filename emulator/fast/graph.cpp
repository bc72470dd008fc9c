#include "emulator/fast/graph.h"

#include <algorithm>
#include <utility>

namespace twiddle::fast {
namespace {

constexpr uint32_t ALL_BITS = ~0U;

bool is_commutative(Op op) {
  return op == Op::add || op == Op::multiply || op == Op::bit_and || op == Op::bit_or || op == Op::bit_xor;
}

bool is_low_mask(uint32_t mask) { return (mask & (mask + 1)) == 0; }

uint32_t bits_up_to(uint64_t highest) { return highest > UINT32_MAX / 2 ? ALL_BITS : std::bit_ceil(highest + 1) - 1; }

uint32_t bits_from_lowest_of(uint32_t bits) { return bits | (0 - bits); }

uint32_t possible_bits_of(Op op, Symbol a, Symbol b) {
  const uint32_t left = a.possible_bits();
  const uint32_t right = b.possible_bits();
  switch (op) {
    case Op::add:
      return bits_up_to(uint64_t{left} + right) & bits_from_lowest_of(left | right);
    case Op::subtract:
      return bits_from_lowest_of(left | right);
    case Op::multiply:
      return bits_up_to(uint64_t{left} * right);
    case Op::bit_and:
      return left & right;
    case Op::bit_or:
    case Op::bit_xor:
    case Op::select:
      return left | right;
    case Op::shift_left:
    case Op::shift_right:
    case Op::shift_right_signed:
    case Op::rotate_right:
      return b.is_constant() ? evaluate(op, left, right, 0) : ALL_BITS;
    case Op::is_below:
    case Op::is_zero:
      return 1;
    default:
      return ALL_BITS;
  }
}

}  // namespace

Symbol Symbol::apply(Op op, Symbol a, Symbol b) {
  Graph* graph = a.is_constant() ? b.graph_ : a.graph_;
  if (graph == nullptr) return evaluate(op, a.payload_, b.payload_, 0);
  if (a.is_constant() && is_commutative(op)) std::swap(a, b);
  return graph->simplify(op, a, b);
}

Symbol Symbol::choose(Symbol condition, Symbol if_true, Symbol if_false) {
  if (condition.is_constant()) return condition.payload_ != 0 ? if_true : if_false;
  return if_true.is(if_false) ? if_true : condition.graph_->compute(Op::select, if_true, if_false, condition);
}

void Graph::clear() {
  nodes_.assign(1, {});
  facts_.assign(1, {});
  recent_ = {};
}

NodeIndex Graph::append(Node node) {
  nodes_.push_back(node);
  facts_.push_back({});
  return nodes_.size() - 1;
}

NodeIndex Graph::intern(Node node) {
  const uint32_t mixed = node.immediate * 0x01000193 + (node.a << 16 | node.b) + (node.c << 24) +
                         (uint32_t{std::bit_cast<uint8_t>(node.op)} << 11);
  NodeIndex& twin = recent_[mixed * 0x9e3779b1 >> std::countl_zero<uint32_t>(recent_.size() - 1)];
  if (nodes_[twin] != node) twin = append(node);
  return twin;
}

NodeIndex Graph::index_of(Symbol value) {
  return value.is_constant() ? intern({.immediate = value.payload_}) : value.payload_;
}

Symbol Graph::input(Node node, uint32_t now, uint32_t possible_bits) {
  const NodeIndex index = append(node);
  facts_[index] = {.now = now, .possible_bits = possible_bits};
  return {this, index};
}

Symbol Graph::symbol_at(NodeIndex index) {
  return nodes_[index].op == Op::constant ? Symbol(nodes_[index].immediate) : Symbol(this, index);
}

Graph::Match Graph::match(Symbol value, Op op) {
  if (value.is_constant() || nodes_[value.payload_].op != op) return {};
  return {.exists = true, .a = symbol_at(nodes_[value.payload_].a), .b = symbol_at(nodes_[value.payload_].b)};
}

Symbol Graph::compute(Op op, Symbol a, Symbol b, Symbol c) {
  const uint32_t possible_bits = possible_bits_of(op, a, b);
  if (possible_bits == 0) return 0;
  const auto operand = [&](Symbol value) { return value.is(0) ? NodeIndex{0} : index_of(value); };
  const NodeIndex index = intern({.op = op, .a = operand(a), .b = operand(b), .c = operand(c)});
  facts_[index] = {.now = evaluate(op, a.now(), b.now(), c.now()), .possible_bits = possible_bits};
  return {this, index};
}

Graph::Sum Graph::split(Symbol value, uint32_t mask) {
  if (value.is_constant()) return {.base = 0, .offset = value.payload_};
  if (const Match masked = match(value, Op::bit_and); masked.has_constant(mask)) {
    const Sum inner = split(masked.a);
    if ((inner.base.possible_bits() & ~mask) == 0) return inner;
  }
  const Match sum = match(value, Op::add);
  return sum.has_constant() ? Sum{.base = sum.a, .offset = sum.b.payload_} : Sum{.base = value, .offset = 0};
}

// At least one operand is not a constant. If the order does not matter, that is `a`.
Symbol Graph::simplify(Op op, Symbol a, Symbol b) {
  switch (op) {
    case Op::add:
      if (b.is_constant()) return add_constant(a, b.payload_);
      break;
    case Op::subtract:
      if (b.is_constant()) return add_constant(a, 0 - b.payload_);
      break;
    case Op::bit_and:
      if (b.is_constant()) return and_constant(a, b.payload_);
      if (a.is(b)) return a;
      break;
    case Op::bit_or:
      return join(a, b);
    case Op::bit_xor:
      if (a.is(b)) return 0;
      if (const Match inner = match(a, op); inner.has_constant() && b.is_constant()) return inner.a ^ (inner.b ^ b);
      [[fallthrough]];
    case Op::shift_left:
    case Op::shift_right:
    case Op::shift_right_signed:
    case Op::rotate_right:
      if (b.is(0)) return a;
      break;
    default:
      break;
  }
  return compute(op, a, b);
}

Symbol Graph::add_constant(Symbol value, uint32_t constant) {
  if (constant == 0) return value;
  if (const Match sum = match(value, Op::add)) {
    if (sum.b.is_constant()) return sum.a + (sum.b + constant);
    // Arm subtracts by adding the complement and one.
    const Match complement = match(sum.b, Op::bit_xor);
    if (constant == 1 && complement.has_constant(ALL_BITS)) return sum.a - complement.a;
  }
  const Match complement = match(value, Op::bit_xor);
  if (complement.has_constant(ALL_BITS)) return Symbol(constant - 1) - complement.a;
  return compute(Op::add, value, constant);
}

Symbol Graph::and_constant(Symbol value, uint32_t mask) {
  if ((value.possible_bits() & ~mask) == 0) return value;
  if (const Match masked = match(value, Op::bit_and); masked.has_constant()) return masked.a & (masked.b & mask);
  if (const Match sum = match(value, Op::add); sum.has_constant() && is_low_mask(mask)) {
    if ((sum.b.payload_ & mask) == 0) return sum.a & mask;
    // A 16-bit pointer that moves again and again stays one sum.
    const Match masked = match(sum.a, Op::bit_and);
    if (masked.has_constant(mask) && match(masked.a, Op::add).has_constant()) return (masked.a + sum.b) & mask;
  }
  return compute(Op::bit_and, value, mask);
}

Symbol Graph::without_mask(Symbol value, uint32_t wanted_bits) {
  const Match masked = match(value, Op::bit_and);
  return masked.has_constant() && (wanted_bits & ~masked.b.payload_) == 0 ? masked.a : value;
}

// a | b
Symbol Graph::join(Symbol a, Symbol b) {
  if (a.is(b) || b.is(0)) return a;
  if (b.is_constant() && (a.possible_bits() & ~b.payload_) == 0) return b;
  // An AVR's register pair gives back the word that was put in it.
  const Match high = match(a, Op::shift_left);
  if (high.has_constant(8) && (high.a.possible_bits() | b.possible_bits()) <= 0xff) {
    const Match word = match(without_mask(high.a, 0xff), Op::shift_right);
    if (word.has_constant(8) && without_mask(word.a, 0xff).is(without_mask(b, 0xff))) return word.a & 0xffffU;
  }
  return compute(Op::bit_or, a, b);
}

}  // namespace twiddle::fast
