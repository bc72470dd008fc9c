// Values that stand for computations. Running the semantics over them builds a graph, which is simplified as it grows.
#pragma once

#include <array>
#include <vector>

#include "emulator/fast/node.h"

namespace twiddle::fast {

class Graph;

// A constant, or a node of a graph.
class Symbol {
 public:
  constexpr Symbol(uint32_t constant = 0) : payload_(constant) {}

  bool is_constant() const { return graph_ == nullptr; }
  // Its value in the run of the block that is about to happen.
  uint32_t now() const;
  // The bits that can be set in any run.
  uint32_t possible_bits() const;
  // Whether the two are the same expression.
  bool is(Symbol other) const { return graph_ == other.graph_ && payload_ == other.payload_; }

  friend Symbol operator+(Symbol a, Symbol b) { return apply(Op::add, a, b); }
  friend Symbol operator-(Symbol a, Symbol b) { return apply(Op::subtract, a, b); }
  friend Symbol operator*(Symbol a, Symbol b) { return apply(Op::multiply, a, b); }
  friend Symbol operator&(Symbol a, Symbol b) { return apply(Op::bit_and, a, b); }
  friend Symbol operator|(Symbol a, Symbol b) { return apply(Op::bit_or, a, b); }
  friend Symbol operator^(Symbol a, Symbol b) { return apply(Op::bit_xor, a, b); }
  friend Symbol operator<<(Symbol a, Symbol b) { return apply(Op::shift_left, a, b); }
  friend Symbol operator>>(Symbol a, Symbol b) { return apply(Op::shift_right, a, b); }
  friend Symbol operator~(Symbol a) { return a ^ ~0U; }
  friend Symbol shift_right_signed(Symbol a, Symbol b) { return apply(Op::shift_right_signed, a, b); }
  friend Symbol rotate_right(Symbol a, Symbol b) { return apply(Op::rotate_right, a, b); }
  friend Symbol is_below(Symbol a, Symbol b) { return apply(Op::is_below, a, b); }
  friend Symbol unsigned_high_product(Symbol a, Symbol b) { return apply(Op::unsigned_high_product, a, b); }
  friend Symbol signed_high_product(Symbol a, Symbol b) { return apply(Op::signed_high_product, a, b); }
  friend Symbol is_zero(Symbol a) { return apply(Op::is_zero, a, 0); }
  friend Symbol leading_zeros(Symbol a) { return apply(Op::leading_zeros, a, 0); }
  friend Symbol select(Symbol condition, Symbol if_true, Symbol if_false) {
    return choose(condition, if_true, if_false);
  }
  friend Symbol unsigned_quotient(Symbol a, Symbol b) { return choose(b, apply(Op::divide, a, b | is_zero(b)), 0); }

 private:
  friend class Graph;

  Symbol(Graph* graph, NodeIndex index) : graph_(graph), payload_(index) {}

  static Symbol apply(Op op, Symbol a, Symbol b);
  static Symbol choose(Symbol condition, Symbol if_true, Symbol if_false);

  Graph* graph_ = nullptr;
  uint32_t payload_;
};

class Graph {
 public:
  struct Sum {
    Symbol base;
    uint32_t offset;
  };

  // Starts again, with only the constant 0.
  void clear();

  std::vector<Node>& nodes() { return nodes_; }

  // A node whose value comes from outside the graph.
  Symbol input(Node node, uint32_t now, uint32_t possible_bits);
  NodeIndex append(Node node);
  // Adds the node unless there is one like it.
  NodeIndex intern(Node node);
  NodeIndex index_of(Symbol value);

  // Takes a constant term out of a value. `mask` is dropped first, if it can only matter when the sum wraps round.
  Sum split(Symbol value, uint32_t mask = ~0U);

 private:
  friend class Symbol;

  struct Facts {
    uint32_t now;
    uint32_t possible_bits;
  };

  // An operation's operands, if a value is that operation.
  struct Match {
    bool exists = false;
    Symbol a;
    Symbol b;

    explicit operator bool() const { return exists; }
    bool has_constant() const { return exists && b.is_constant(); }
    bool has_constant(uint32_t value) const { return exists && b.is(value); }
  };

  Match match(Symbol value, Op op);
  Symbol symbol_at(NodeIndex index);
  Symbol compute(Op op, Symbol a, Symbol b, Symbol c = 0);

  Symbol simplify(Op op, Symbol a, Symbol b);
  Symbol add_constant(Symbol value, uint32_t constant);
  Symbol and_constant(Symbol value, uint32_t mask);
  Symbol join(Symbol a, Symbol b);
  Symbol without_mask(Symbol value, uint32_t wanted_bits);

  std::vector<Node> nodes_;
  std::vector<Facts> facts_;
  std::array<NodeIndex, 1024> recent_{};  // By hash. Missing an earlier twin only costs speed.
};

inline uint32_t Symbol::now() const { return is_constant() ? payload_ : graph_->facts_[payload_].now; }

inline uint32_t Symbol::possible_bits() const {
  return is_constant() ? payload_ : graph_->facts_[payload_].possible_bits;
}

}  // namespace twiddle::fast
