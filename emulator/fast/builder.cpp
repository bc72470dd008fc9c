#include "emulator/fast/builder.h"

#include <algorithm>

namespace twiddle::fast {
namespace {

constexpr size_t MAX_NODES = 8000;
constexpr int SIGNATURE_BITS = 32;

// Straight code is cut where it crosses a multiple of this, so that blocks with different starts soon end alike.
constexpr uint32_t CUT_BYTES = 256;
constexpr size_t MIN_INSTRUCTIONS_BEFORE_CUT = 32;

enum Need : uint8_t { UNUSED, FOR_FLAGS, ALWAYS };

std::vector<Need> needs_of(const std::vector<Node>& nodes, const Block& block) {
  std::vector<Need> needs(nodes.size());
  needs[block.condition] = needs[block.target] = needs[block.signature] = ALWAYS;
  for (size_t index = nodes.size() - 1; index > 0; index--) {
    const Node& node = nodes[index];
    if (is_effect(node.op)) needs[index] = node.is_flag ? FOR_FLAGS : ALWAYS;
    // What reads memory or the state must keep its place.
    if (needs[index] != UNUSED && !is_effect(node.op) && !is_arithmetic(node.op)) needs[index] = ALWAYS;
    for (const NodeIndex operand : {node.a, node.b, node.c}) needs[operand] = std::max(needs[operand], needs[index]);
  }
  return needs;
}

// Keeps only the nodes that an effect or an exit needs, and puts those last that only the flags need.
void take_nodes(const std::vector<Node>& all, Block& block) {
  const std::vector<Need> needs = needs_of(all, block);
  std::vector<NodeIndex> places(all.size());
  block.nodes.reserve(all.size() + 1 - std::ranges::count(needs, UNUSED));
  block.nodes.emplace_back();
  for (const Need need : {ALWAYS, FOR_FLAGS}) {
    block.first_flag_node = block.nodes.size();
    for (size_t index = 1; index < all.size(); index++) {
      if (needs[index] != need) continue;
      places[index] = block.nodes.size();
      Node& node = block.nodes.emplace_back(all[index]);
      for (NodeIndex* operand : {&node.a, &node.b, &node.c}) *operand = places[*operand];
      (node.op == Op::get ? block.flags_read : block.flags_set) |= flag_of(node);
    }
  }
  for (NodeIndex* result : {&block.condition, &block.target, &block.signature}) *result = places[*result];
}

}  // namespace

void Builder::start(uint32_t limit) {
  graph_.clear();
  // Even an empty block depends on the code that it was refused for.
  Block earlier = std::exchange(block_, {});
  if (limit == 0) block_.sources = std::move(earlier.sources);
  block_.address = block_.next = progress_->pc;
  variables_ = {};
  groups_.clear();
  written_.clear();
  jump_condition_ = jump_target_ = signature_ = 0;
  observed_.clear();
  limit_ = limit;
  whole_count_ = 0;
  is_spoilt_ = false;
}

bool Builder::continues() {
  if (is_spoilt_) return false;
  whole_count_ = block_.length;
  if (whole_count_ >= limit_ || !jump_condition_.is(0) || graph_.nodes().size() > MAX_NODES) return false;
  const Habits& habits = (*habits_)[pc()];
  if (habits.is_shunned) return false;
  if (block_.length == 0) return true;
  if (constraints_->is_barrier(pc()) || habits.starts_long_block) return false;
  const auto is_here = [&](const Block::Source& source) { return source.range.address == pc(); };
  if (has_jumped_ && std::ranges::any_of(block_.sources, is_here)) return false;
  return whole_count_ < MIN_INSTRUCTIONS_BEFORE_CUT || block_.last_address / CUT_BYTES == pc() / CUT_BYTES;
}

Block Builder::finish(uint32_t number) {
  block_.number = number;
  block_.condition = jump_condition_.is(0) ? 0 : graph_.index_of(jump_condition_);
  block_.target = graph_.index_of(jump_target_);
  block_.signature = graph_.index_of(signature_);
  take_nodes(graph_.nodes(), block_);
  return std::move(block_);
}

void Builder::begin_instruction(uint32_t bytes, Symbol condition) {
  depend_on({.address = pc(), .bytes = bytes});
  seen_ = &(*habits_)[pc()].seen;
  if (seen_->word != block_.sources.back().word) *seen_ = {.word = block_.sources.back().word};
  if (seen_->needs_stepper || (constraints_->is_barrier(pc()) && block_.length != 0)) refuse();
  if (constraints_->has_fence_between(pc(), pc() + bytes)) refuse();
  block_.length++;
  block_.last_address = pc();
  block_.next += bytes;
  block_.arrival_at_next = Arrival::in_sequence;
  condition_ = condition;
  has_jumped_ = has_set_ = false;
}

void Builder::depend_on(AddressRange code) {
  block_.sources.push_back({.range = code, .word = Block::Source::word_in(zones_->memory(), code)});
}

Builder::Variable& Builder::variable_for(const uint32_t& word) {
  return variables_[(address_of(&word) - address_of(progress_)) / sizeof word];
}

Symbol Builder::get(const uint32_t& word, uint32_t possible_bits) {
  Variable& variable = variable_for(word);
  if (!std::exchange(variable.is_known, true)) {
    const Node node{.op = Op::get, .is_flag = possible_bits == 1, .immediate = address_of(&word)};
    variable.value = variable.initial = graph_.input(node, word, possible_bits);
  }
  return variable.value;
}

void Builder::set(const uint32_t& word, uint32_t possible_bits, Symbol value) {
  has_set_ = true;
  refuse_call();
  if ((value.possible_bits() & ~possible_bits) != 0) guard_against(value & ~possible_bits);
  if (!condition_.is(1)) value = select(condition_, value, get(word, possible_bits));
  Variable& variable = variable_for(word);
  if (variable.is_known && variable.value.is(value)) return;
  graph_.nodes()[variable.last_set] = {};
  variable.is_known = true;
  variable.value = value;
  const Node node{
      .op = Op::set, .is_flag = possible_bits == 1, .a = graph_.index_of(value), .immediate = address_of(&word)};
  variable.last_set = !value.is_constant() && value.is(variable.initial) ? 0 : graph_.append(node);
}

void Builder::jump_if(Symbol condition, Symbol target, Arrival arrival) {
  condition = condition.is(1) ? condition_ : select(condition_, condition, 0U);
  if (condition.is(0)) return;
  if (condition.is_constant() && target.is_constant()) {
    block_.next = target.now();
    block_.arrival_at_next = arrival;
    has_jumped_ = true;
  } else {
    jump_condition_ = condition;
    jump_target_ = target;
    block_.arrival_at_target = arrival;
  }
  const bool may_leave_function = !target.is_constant() || arrival == Arrival::by_return ||
                                  constraints_->has_fence_between(block_.address, target.now());
  if (constraints_->is_profiling() && may_leave_function) refuse();
  refuse_call();
}

// Whatever jumps and also changes a register may be one.
void Builder::refuse_call() {
  if (constraints_->is_profiling() && has_set_ && (has_jumped_ || !jump_condition_.is(0))) refuse();
}

void Builder::guard_against(Symbol condition) {
  condition = select(condition_, condition, 0U);
  if (condition.now() != 0) {
    // After a refusal the values mean nothing, and so say nothing about later instructions.
    seen_->needs_stepper |= !is_spoilt_;
    refuse();
  } else if (!condition.is_constant()) {
    graph_.intern({.op = Op::guard, .a = graph_.index_of(condition)});
  }
}

// The run loop compares it with the floor afterwards.
void Builder::note_stack(Symbol lowest_in_use) {
  const Symbol lowest = get(progress_->stack.lowest, ~0U);
  set(progress_->stack.lowest, ~0U, select(is_below(lowest_in_use, lowest), lowest_in_use, lowest));
}

Symbol Builder::look_up(const uint8_t* table, Symbol index, uint32_t possible_bits) {
  if (index.is_constant()) return table[index.now()];
  const Node load{.op = Op::load8, .a = graph_.index_of(index), .immediate = address_of(table)};
  return graph_.input(load, table[index.now()], possible_bits);
}

Observation Builder::observe(Symbol value) {
  if (value.is_constant()) return {.constant = static_cast<uint8_t>(value.now())};
  // What a skipped instruction would have done must not make the block's runs look different.
  if (!value.is(condition_)) value = select(condition_, value, 0U);
  for (const auto& [earlier, observation] : observed_) {
    if (earlier.is(value)) return observation;
  }
  const auto width = static_cast<uint8_t>(std::bit_width(value.possible_bits()));
  const Observation observation{.lowest = block_.signature_bits, .width = width};
  if (observation.lowest + width > SIGNATURE_BITS) {
    refuse();
    return {};
  }
  block_.signature_bits += width;
  signature_ = signature_ | value << observation.lowest;
  return observed_.emplace_back(value, observation).second;
}

}  // namespace twiddle::fast
