// One call of a guest function: where its buffers and stack go, and the arguments so far.
#pragma once

#include <span>
#include <vector>

#include "emulator/core/memory.h"

namespace twiddle {

struct Argument {
  uint64_t value;  // Already extended to 64 bits, as its type requires.
  uint32_t bytes;
};

// Addresses here are pointers as the guest sees them.
struct Call {
  uint32_t entry = 0;
  uint32_t stack_top = 0;
  uint32_t stack_floor = 0;
  uint32_t vector_table = 0;  // If the program has one.
  std::vector<Argument> arguments;
};

// Keeps a call's buffers and stack inside RAM, and apart from each other and from the program's static data.
class CallLayout {
 public:
  // `buffers` and `stack` may be 0, for the board's defaults.
  CallLayout(const Board& board, uint32_t data_space, std::vector<AddressRange> static_data, uint32_t buffers,
             uint32_t stack);

  uint32_t next_buffer() const { return next_buffer_; }
  Refusal add_buffer(Memory& memory, std::span<const uint8_t> contents);

  // Finds the room for the stack, once all buffers are placed.
  Refusal place_stack(const Memory& memory, Call& call) const;

 private:
  uint32_t data_space_;
  std::vector<AddressRange> taken_;
  uint32_t next_buffer_;
  uint32_t stack_top_;
};

}  // namespace twiddle
