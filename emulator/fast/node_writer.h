// Writes one block's nodes as WebAssembly. A value is computed where it is first needed, and kept in a local only
// while it will be needed again.
#pragma once

#include "emulator/fast/block.h"
#include "emulator/fast/wasm_writer.h"

namespace twiddle::fast {

// The parameters of a region's function, its copies of the log's fields, and the locals for values.
enum Local : uint8_t { ENTRANCE, FUEL, RECORDS_END, STATE, CYCLES, FIRST_TEMPORARY };

class NodeWriter {
 public:
  NodeWriter(const Block& block, WasmWriter& out);

  // All the effects, in order, except the setting of these flags.
  void write_body(Flags deferred);
  // Those of the deferred flags that are `wanted`.
  void write_flags(Flags wanted);
  // Leaves the node's value on the stack.
  void write_value(NodeIndex index);
  // Keeps a node at hand for any number of uses.
  void pin(NodeIndex index);

  // What `write` computes is not there for the code after it, which may be reached without it.
  template <class Write>
  void conditionally(const Write& write) {
    const Locals before = locals_;
    write();
    locals_ = before;
  }

  // Including the parameters.
  uint32_t local_count() const { return local_count_; }

 private:
  struct Locals {
    std::vector<uint16_t> of_node;  // 0 if it is in none.
    std::vector<uint16_t> uses_left;
    std::vector<uint16_t> free;
  };

  void keep(NodeIndex index);
  void keep_in_local(NodeIndex index, Wasm set_or_tee);
  void keep_old_value(const Node& set);
  void compute(const Node& node);
  void write_effect(const Node& node);

  const Block* block_;
  WasmWriter* out_;
  Locals locals_;
  uint32_t local_count_ = FIRST_TEMPORARY;
  std::vector<NodeIndex> gets_;
  std::vector<NodeIndex> deferred_sets_;
};

}  // namespace twiddle::fast
