// A run of instructions that is entered at its first and left after its last, reduced to nodes.
//
// A block does only the ordinary. It assumes that nothing faults or signals, and that each access stays in the memory
// where it has been seen. Its guards check this. When one fails the state is left half changed, and the run loop
// goes back to a checkpoint.
#pragma once

#include <optional>
#include <vector>

#include "emulator/core/memory.h"
#include "emulator/fast/log.h"
#include "emulator/fast/node.h"

namespace twiddle::fast {

struct Block {
  // An instruction that the block depends on.
  struct Source {
    AddressRange range;
    uint32_t word;

    static uint32_t word_in(const Memory& memory, AddressRange range) {
      return bits(Memory::word_at(memory.find(range)), 0, 8 * range.bytes);
    }
  };

  uint32_t number = 0;
  uint32_t address = 0;
  uint32_t last_address = 0;
  uint32_t length = 0;  // In instructions. 0 if the first must be left to the stepper.
  std::vector<Source> sources;
  std::vector<Node> nodes;

  // From here on, the nodes serve only to set flags.
  NodeIndex first_flag_node = 0;
  Flags flags_read = 0;
  Flags flags_set = 0;

  // It jumps to `target` unless `condition` is 0, and otherwise goes on to `next`.
  NodeIndex condition = 0;
  NodeIndex target = 0;
  NodeIndex signature = 0;
  uint8_t signature_bits = 0;
  uint32_t next = 0;
  Arrival arrival_at_target = Arrival::by_jump;
  Arrival arrival_at_next = Arrival::in_sequence;

  Flags flags_replaced() const { return flags_set & ~flags_read; }
  bool may_jump() const { return condition != 0; }
  bool may_go_on() const { return !may_jump() || nodes[condition].op != Op::constant; }

  std::optional<uint32_t> fixed_target() const {
    return may_jump() && nodes[target].op == Op::constant ? std::optional(nodes[target].immediate) : std::nullopt;
  }

  uint16_t exit(bool has_jumped) const { return Record::exit_of(number, has_jumped); }
};

}  // namespace twiddle::fast
