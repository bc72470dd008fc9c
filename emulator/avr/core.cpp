#include "emulator/avr/core.h"

namespace twiddle::avr {
namespace {

constexpr unsigned ABOVE_ARGUMENT_REGISTERS = 26;
constexpr unsigned LOWEST_ARGUMENT_REGISTER = 8;

// avr-gcc's convention: arguments fill registers from r25 down, each starting at an even one. The first that does not
// fit goes on the stack, and so do all after it. Returns the bytes for the stack, lowest address first.
std::vector<uint8_t> pass_in_registers(std::span<const Argument> arguments, State& state) {
  std::vector<uint8_t> stacked;
  unsigned lowest_used = ABOVE_ARGUMENT_REGISTERS;
  for (const Argument& argument : arguments) {
    const unsigned registers = (argument.bytes + 1) & ~1U;
    const bool fits = stacked.empty() && lowest_used >= LOWEST_ARGUMENT_REGISTER + registers;
    if (fits) lowest_used -= registers;
    for (unsigned index = 0; index < argument.bytes; index++) {
      const auto byte = static_cast<uint8_t>(argument.value >> 8 * index);
      if (fits) {
        state.registers[lowest_used + index] = byte;
      } else {
        stacked.push_back(byte);
      }
    }
  }
  return stacked;
}

}  // namespace

Core::Core(const Board& board, Memory& memory, Console& console)
    : system(board, state, memory, console),
      board_(&board),
      memory_(&memory),
      cache_(memory),
      return_address_(board.flash.bytes - 2) {
  for (size_t op = 0; op < costs_.size(); op++) {
    for (size_t event = 0; event < costs_[op].size(); event++) {
      costs_[op][event] = cost_of(board, static_cast<Op>(op), static_cast<Event>(event));
    }
  }
}

// The return address counts as the function's use of the stack, as it does in avr-gcc's -fstack-usage.
void Core::enter(const Call& call) {
  state = {};
  const std::vector<uint8_t> stacked = pass_in_registers(call.arguments, state);
  const uint32_t top = call.stack_top - stacked.size();
  state.progress.pc = call.entry & ~1U;
  state.progress.stack = {.floor = call.stack_floor, .top = top, .lowest = top};

  IgnoredUse use;
  Stepper machine(*board_, state, *memory_, system, use);
  machine.set(Cell::sp, call.stack_top - 1);
  for (size_t index = stacked.size(); index > 0; index--) push_byte(machine, stacked[index - 1]);
  push_return_address(machine, return_address_);
}

void Core::set_register(uint32_t number, uint32_t value) {
  IgnoredUse use;
  Stepper machine(*board_, state, *memory_, system, use);
  if (number <= REGISTER_COUNT) write_register_space(machine, number < REGISTER_COUNT ? number : SREG, value & 0xff);
}

CoreStatus Core::status() {
  IgnoredUse use;
  Stepper machine(*board_, state, *memory_, system, use);
  return {.flags = read_register_space(machine, SREG), .sp = machine.get(Cell::sp), .previous_cost = &previous_cost()};
}

void Core::skip() {
  const Instruction* skipped = fetch();
  if (skipped == nullptr) return;
  state.progress.pc = skipped->next();
  state.progress.arrival = Arrival::by_jump;
  state.previous_event = event_of_skipping(*skipped);
}

}  // namespace twiddle::avr
