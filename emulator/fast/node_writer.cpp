#include "emulator/fast/node_writer.h"

namespace twiddle::fast {
namespace {

Wasm opcode_of(Op op) {
  switch (op) {
      // clang-format off
    case Op::add: return Wasm::add;
    case Op::subtract: return Wasm::sub;
    case Op::multiply: return Wasm::mul;
    case Op::divide: return Wasm::div_u;
    case Op::bit_and: return Wasm::bit_and;
    case Op::bit_or: return Wasm::bit_or;
    case Op::bit_xor: return Wasm::bit_xor;
    case Op::shift_left: return Wasm::shl;
    case Op::shift_right: return Wasm::shr_u;
    case Op::shift_right_signed: return Wasm::shr_s;
    case Op::rotate_right: return Wasm::rotr;
    case Op::is_below: return Wasm::lt_u;
    case Op::unsigned_high_product: return Wasm::i64_extend_u;
    case Op::signed_high_product: return Wasm::i64_extend_s;
    case Op::is_zero: return Wasm::eqz;
    case Op::leading_zeros: return Wasm::clz;
    case Op::select: return Wasm::select;
    case Op::load8: return Wasm::load8_u;
    case Op::load16: return Wasm::load16_u;
    case Op::get: case Op::load32: return Wasm::load;
    case Op::store8: return Wasm::store8;
    case Op::store16: return Wasm::store16;
    case Op::set: case Op::store32: return Wasm::store;
    default: return Wasm::unreachable;
      // clang-format on
  }
}

}  // namespace

NodeWriter::NodeWriter(const Block& block, WasmWriter& out) : block_(&block), out_(&out) {
  locals_.of_node.resize(block.nodes.size());
  std::vector<uint16_t>& uses = locals_.uses_left;
  uses.resize(block.nodes.size());
  for (const Node& node : block.nodes) {
    for (const NodeIndex operand : {node.a, node.b, node.c}) uses[operand]++;
  }
  for (const NodeIndex result : {block.condition, block.target, block.signature}) uses[result]++;
}

void NodeWriter::write_body(Flags deferred) {
  for (size_t index = 0; index < block_->nodes.size(); index++) {
    const Node& node = block_->nodes[index];
    if (node.op == Op::get) gets_.push_back(index);
    if (is_load(node.op)) keep(index);
    if (node.op == Op::set && (flag_of(node) & deferred) != 0) {
      keep_old_value(node);
      deferred_sets_.push_back(index);
    } else if (is_effect(node.op)) {
      write_effect(node);
    }
  }
}

void NodeWriter::write_flags(Flags wanted) {
  for (const NodeIndex index : deferred_sets_) {
    if ((flag_of(block_->nodes[index]) & wanted) != 0) write_effect(block_->nodes[index]);
  }
}

void NodeWriter::write_value(NodeIndex index) {
  const Node& node = block_->nodes[index];
  if (node.op == Op::constant) return out_->constant(node.immediate);
  const bool is_last_use = --locals_.uses_left[index] == 0;
  if (const uint16_t local = locals_.of_node[index]; local != 0) {
    out_->op(Wasm::local_get, local);
    if (is_last_use) locals_.free.push_back(local);
  } else {
    compute(node);
    if (!is_last_use) keep_in_local(index, Wasm::local_tee);
  }
}

void NodeWriter::pin(NodeIndex index) {
  keep(index);
  locals_.uses_left[index] = UINT16_MAX;
}

void NodeWriter::keep(NodeIndex index) {
  const Node& node = block_->nodes[index];
  if (node.op == Op::constant || locals_.of_node[index] != 0 || locals_.uses_left[index] == 0) return;
  compute(node);
  keep_in_local(index, Wasm::local_set);
}

void NodeWriter::keep_in_local(NodeIndex index, Wasm set_or_tee) {
  if (locals_.free.empty()) locals_.free.push_back(local_count_++);
  locals_.of_node[index] = locals_.free.back();
  locals_.free.pop_back();
  out_->op(set_or_tee, locals_.of_node[index]);
}

void NodeWriter::keep_old_value(const Node& set) {
  for (const NodeIndex get : gets_) {
    if (block_->nodes[get].immediate == set.immediate) keep(get);
  }
}

void NodeWriter::compute(const Node& node) {
  const bool is_high_product = node.op == Op::unsigned_high_product || node.op == Op::signed_high_product;
  write_value(node.a);
  if (!is_arithmetic(node.op)) return out_->access(opcode_of(node.op), node.immediate);
  if (is_high_product) out_->op(opcode_of(node.op));
  if (operand_count(node.op) > 1) write_value(node.b);
  if (operand_count(node.op) > 2) write_value(node.c);
  out_->op(opcode_of(node.op));
  if (!is_high_product) return;
  out_->op(Wasm::i64_mul);
  out_->op(Wasm::i64_constant, 32);
  out_->op(Wasm::i64_shr_u);
  out_->op(Wasm::wrap_i64);
}

void NodeWriter::write_effect(const Node& node) {
  if (node.op == Op::set) out_->constant(0);
  write_value(node.a);
  if (node.op == Op::set) keep_old_value(node);
  if (operand_count(node.op) > 1) write_value(node.b);
  if (node.op < Op::guard) return out_->access(opcode_of(node.op), node.immediate);
  if (node.op == Op::guard_range) {
    out_->op(Wasm::sub);
    write_value(node.c);
    out_->op(Wasm::gt_u);
  }
  // Returning on the spot, rather than by a shared way out, spares the compiler a merge of all the locals.
  out_->open(Wasm::if_);
  out_->op(Wasm::local_get, FUEL);
  out_->constant(~0U);
  out_->op(Wasm::bit_xor);
  out_->op(Wasm::return_);
  out_->close();
}

}  // namespace twiddle::fast
