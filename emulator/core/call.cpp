#include "emulator/core/call.h"

#include <algorithm>

namespace twiddle {
namespace {

constexpr uint64_t BUFFER_ALIGNMENT = 8;

uint32_t aligned(uint64_t address) {
  return clamped_address((address + BUFFER_ALIGNMENT - 1) & ~(BUFFER_ALIGNMENT - 1));
}

uint32_t default_buffers(const Board& board, std::span<const AddressRange> static_data) {
  uint32_t address = std::max(board.buffers, board.ram.address);
  for (const AddressRange& range : static_data) {
    if (board.ram.holds(range)) address = std::max<uint32_t>(address, range.end());
  }
  return address;
}

uint32_t default_stack(const Board& board) { return board.stack != 0 ? board.stack : board.ram.end(); }

}  // namespace

CallLayout::CallLayout(const Board& board, uint32_t data_space, std::vector<AddressRange> static_data, uint32_t buffers,
                       uint32_t stack)
    : data_space_(data_space),
      taken_(std::move(static_data)),
      next_buffer_(aligned(buffers != 0 ? buffers : default_buffers(board, taken_))),
      stack_top_(stack != 0 ? stack : default_stack(board)) {}

Refusal CallLayout::add_buffer(Memory& memory, std::span<const uint8_t> contents) {
  const AddressRange buffer{.address = next_buffer_, .bytes = static_cast<uint32_t>(contents.size())};
  if (memory.ram_around(buffer.moved_up(data_space_)).bytes == 0) {
    return Refusal::buffer_outside_ram;
  }
  if (std::ranges::any_of(taken_, [&](AddressRange range) { return range.overlaps(buffer); })) {
    return Refusal::buffer_over_data;
  }
  memory.fill(data_space_ + buffer.address, contents);
  taken_.push_back(buffer);
  next_buffer_ = aligned(buffer.end());
  return Refusal::none;
}

Refusal CallLayout::place_stack(const Memory& memory, Call& call) const {
  const AddressRange first_byte{.address = stack_top_ - 1, .bytes = 1};
  const AddressRange ram = memory.ram_around(first_byte.moved_up(data_space_));
  if (ram.bytes == 0) return Refusal::stack_outside_ram;
  call.stack_top = stack_top_;
  call.stack_floor = ram.address - data_space_;
  for (const AddressRange& range : taken_) {
    if (range.address < stack_top_) call.stack_floor = std::max<uint32_t>(call.stack_floor, range.end());
  }
  return call.stack_floor < stack_top_ ? Refusal::none : Refusal::stack_over_data;
}

}  // namespace twiddle
