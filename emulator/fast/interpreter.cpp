#include "emulator/fast/interpreter.h"

#include <algorithm>
#include <cstring>

#include "emulator/fast/fusion.h"

namespace twiddle::fast {
namespace {

// A constant takes no step, so among steps its op is free to mean this.
constexpr Op END = Op::constant;

std::vector<size_t> last_uses(const Block& block, const std::vector<Node>& nodes) {
  std::vector<size_t> last(block.nodes.size());
  for (size_t index = 0; index < block.nodes.size(); index++) {
    const Node& node = nodes[index];
    last[node.a] = last[node.b] = last[node.c] = index;
  }
  last[block.condition] = last[block.target] = last[block.signature] = block.nodes.size();
  return last;
}

// Where each node's value is kept. As far as their order allows, values are read from and computed into the core's
// state itself, which saves copying them.
std::vector<uint32_t*> homes_of(const Block& block, const std::vector<Node>& nodes, std::vector<uint32_t>& values) {
  const std::vector<size_t> last_use = last_uses(block, nodes);
  std::vector<uint32_t*> homes(nodes.size());
  std::vector<size_t> gets;
  for (size_t index = 0; index < nodes.size(); index++) {
    const Node& node = nodes[index];
    homes[index] = &values[index];
    if (node.op == Op::constant) values[index] = node.immediate;
    if (node.op == Op::get) gets.push_back(index);
    if (node.op == Op::get || node.op == Op::set) homes[index] = pointer_to<uint32_t>(node.immediate);
    if (node.op != Op::set) continue;

    size_t old_value_needed_until = 0;
    const auto get = std::ranges::find(gets, node.immediate, [&](size_t each) { return nodes[each].immediate; });
    if (get != gets.end()) {
      const bool is_copied = last_use[*get] > index;
      if (is_copied) homes[*get] = &values[*get];
      old_value_needed_until = is_copied ? *get : last_use[*get];
    }
    const Node& value = nodes[node.a];
    const bool is_computed = is_arithmetic(value.op) || is_load(value.op) || is_part(value.op);
    const size_t computed_at = is_part(value.op) ? value.a : node.a;
    if (is_computed && homes[node.a] == &values[node.a] && old_value_needed_until <= computed_at) {
      homes[node.a] = homes[index];
    }
  }
  return homes;
}

template <class Word>
uint32_t load(uint32_t address) {
  Word word = 0;
  std::memcpy(&word, pointer_to<const void>(address), sizeof word);
  return word;
}

template <class Word>
void store(uint32_t address, Word word) {
  std::memcpy(pointer_to<void>(address), &word, sizeof word);
}

}  // namespace

Interpreter::Interpreter(const Block& block) : values_(block.nodes.size()) {
  const std::vector<Node> nodes = fused_nodes(block);
  const std::vector<uint32_t*> homes = homes_of(block, nodes, values_);
  std::vector<size_t> step_of(nodes.size());
  const auto add_steps = [&](size_t first, size_t end) {
    for (size_t index = first; index < end; index++) {
      const Node& node = nodes[index];
      step_of[index] = steps_.size();
      if (is_part(node.op)) {
        Step& split = steps_[step_of[node.a]];
        (node.op == Op::low_part ? split.result : split.high_result) = homes[index];
      } else {
        add_step(node,
                 {.op = node.op, .result = homes[index], .a = homes[node.a], .b = homes[node.b], .c = homes[node.c]});
      }
    }
    steps_.push_back({.op = END, .result = nullptr, .a = homes[0], .b = homes[0], .c = nullptr});
    return steps_.size();
  };
  const size_t first_flag_step = add_steps(0, block.first_flag_node);
  add_steps(block.first_flag_node, nodes.size());
  flag_steps_ = &steps_[first_flag_step];
  condition_ = homes[block.condition];
  target_ = homes[block.target];
  signature_ = homes[block.signature];
}

// Unless it has nothing to do.
void Interpreter::add_step(const Node& node, Step step) {
  if (node.op == Op::get) {
    step.op = Op::set;
    step.a = pointer_to<const uint32_t>(node.immediate);
  }
  if (operand_count(node.op) < 3) step.immediate = node.immediate;
  if (step.op != Op::constant && (step.op != Op::set || step.a != step.result)) steps_.push_back(step);
}

// Each case reads its own operands, as WAMR's JIT would keep one that is read before the switch in memory.
bool Interpreter::run_from(const Step* step) {
  for (;; step++) {
    switch (step->op) {
#define TWIDDLE_CASE(name, operands, value)                                                                     \
  case Op::name:                                                                                                \
    *step->result = evaluate(Op::name, *step->a, (operands) > 1 ? *step->b : 0, (operands) > 2 ? *step->c : 0); \
    break;
      TWIDDLE_FOR_EACH_ARITHMETIC(TWIDDLE_CASE)
#undef TWIDDLE_CASE
      case Op::split_sum: {
        const uint32_t sum = *step->a + *step->b + *step->c;
        *step->result = sum & 0xff;
        *step->high_result = sum >> 8;
        break;
      }
      case Op::split_difference: {
        const uint32_t difference = *step->a - *step->b - *step->c;
        *step->result = difference & 0xff;
        *step->high_result = bit(difference, 8);
        break;
      }
      case Op::split_product: {
        const uint32_t product = *step->a * *step->b;
        *step->result = product & 0xff;
        *step->high_result = product >> 8;
        break;
      }
      case Op::load8:
        *step->result = load<uint8_t>(*step->a + step->immediate);
        break;
      case Op::load16:
        *step->result = load<uint16_t>(*step->a + step->immediate);
        break;
      case Op::load32:
        *step->result = load<uint32_t>(*step->a + step->immediate);
        break;
      case Op::set:
        *step->result = *step->a;
        break;
      case Op::store8:
        store<uint8_t>(*step->a + step->immediate, *step->b);
        break;
      case Op::store16:
        store<uint16_t>(*step->a + step->immediate, *step->b);
        break;
      case Op::store32:
        store<uint32_t>(*step->a + step->immediate, *step->b);
        break;
      case Op::guard:
        if (*step->a != 0) return false;
        break;
      case Op::guard_range:
        if (*step->a - *step->b > *step->c) return false;
        break;
      case END:
        return true;
      default:
        __builtin_unreachable();
    }
  }
}

}  // namespace twiddle::fast
