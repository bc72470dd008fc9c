#include "emulator/fast/fusion.h"

namespace twiddle::fast {
namespace {

class Fuser {
 public:
  explicit Fuser(const Block& block) : nodes_(block.nodes), users_(nodes_.size()) {
    for (size_t index = 1; index < nodes_.size(); index++) {
      const Node& node = nodes_[index];
      for (const NodeIndex operand : {node.a, node.b, node.c}) users_[operand].add(index);
    }
    for (const NodeIndex result : {block.condition, block.target, block.signature}) users_[result].add(0);
  }

  std::vector<Node> run() {
    for (size_t index = 1; index < nodes_.size(); index++) split(index);
    for (size_t index = 1; index < nodes_.size(); index++) absorb_operand(nodes_[index]);
    return std::move(nodes_);
  }

 private:
  struct Users {
    uint16_t count = 0;
    std::array<NodeIndex, 2> first{};

    void add(NodeIndex user) {
      if (count < first.size()) first[count] = user;
      count++;
    }
  };

  bool is(NodeIndex index, Op op, uint32_t constant) const {
    const Node& node = nodes_[index];
    return node.op == op && nodes_[node.b].op == Op::constant && nodes_[node.b].immediate == constant;
  }

  bool is_private(NodeIndex index, Op op) const { return nodes_[index].op == op && users_[index].count == 1; }

  // An AVR's sum, difference or product, of which only the low byte and what lies above it are used.
  void split(NodeIndex index) {
    const Node whole = nodes_[index];
    if (users_[index].count != 2 || (whole.op != Op::add && whole.op != Op::subtract && whole.op != Op::multiply))
      return;
    auto [low, high] = users_[index].first;
    if (!is(low, Op::bit_and, 0xff)) std::swap(low, high);
    if (!is(low, Op::bit_and, 0xff) || !is(high, Op::shift_right, 8)) return;
    Node joined{.op = whole.op == Op::multiply ? Op::split_product : Op::split_sum, .a = whole.a, .b = whole.b};
    if (whole.op == Op::subtract) {
      const NodeIndex borrow = users_[high].first[0];
      if (users_[high].count != 1 || !is(borrow, Op::bit_and, 1)) return;
      nodes_[std::exchange(high, borrow)] = {};
      joined.op = Op::split_difference;
    }
    if (whole.op != Op::multiply && is_private(whole.a, whole.op)) {
      const Node inner = std::exchange(nodes_[whole.a], {});
      joined = {.op = joined.op, .a = inner.a, .b = inner.b, .c = whole.b};
    }
    // The step stands where the whole did, before any use of either part.
    nodes_[index] = joined;
    nodes_[low] = {.op = Op::low_part, .a = index};
    nodes_[high] = {.op = Op::high_part, .a = index};
  }

  void absorb_operand(Node& node) {
    const auto constant = [&](NodeIndex index) { return nodes_[index].op == Op::constant; };
    Node joined{.a = nodes_[node.a].a, .b = nodes_[node.a].b, .c = node.b};
    if (node.op == Op::bit_and && constant(node.b) && is_private(node.a, Op::shift_right)) {
      joined.op = Op::shift_and_mask;
    } else if (node.op == Op::bit_and && constant(node.b) && is_private(node.a, Op::add)) {
      joined.op = Op::add_and_mask;
    } else if (node.op == Op::bit_or && is_private(node.a, Op::shift_left)) {
      joined.op = Op::shift_and_join;
    } else {
      return;
    }
    nodes_[node.a] = {};
    node = joined;
  }

  std::vector<Node> nodes_;
  std::vector<Users> users_;
};

}  // namespace

std::vector<Node> fused_nodes(const Block& block) { return Fuser(block).run(); }

}  // namespace twiddle::fast
