#include "emulator/thumb/core.h"

namespace twiddle::thumb {
namespace {

constexpr size_t ARGUMENT_REGISTERS = 4;

// AAPCS: arguments fill r0 to r3 and then the stack, and a 64-bit one starts at an even word.
std::vector<uint32_t> argument_words(std::span<const Argument> arguments) {
  std::vector<uint32_t> words;
  for (const Argument& argument : arguments) {
    const bool is_double = argument.bytes > 4;
    if (is_double && words.size() % 2 != 0) words.push_back(0);
    words.push_back(argument.value);
    if (is_double) words.push_back(argument.value >> 32);
  }
  words.resize(std::max(words.size(), ARGUMENT_REGISTERS));
  return words;
}

}  // namespace

void Core::enter(const Call& call) {
  state = {};
  const std::vector<uint32_t> words = argument_words(call.arguments);
  const auto stacked = std::span(words).subspan(ARGUMENT_REGISTERS);
  const uint32_t sp = (call.stack_top - stacked.size_bytes()) & ~7U;
  Progress& progress = state.progress;
  progress.pc = call.entry & ~1U;
  progress.stack = {.floor = call.stack_floor, .top = sp, .lowest = sp};
  progress.stack.note(sp, progress.fault);
  std::copy_n(words.begin(), ARGUMENT_REGISTERS, state.registers.begin());
  for (size_t index = 0; index < stacked.size(); index++)
    memory_->store(sp + 4 * index, 4, stacked[index], progress.fault);
  state.registers[SP] = sp;
  state.registers[LR] = RETURN_ADDRESS | 1;
  system.prepare_call(call.vector_table);
}

void Core::set_register(uint32_t number, uint32_t value) {
  IgnoredUse use;
  Stepper machine(state, *memory_, system, use);
  if (number < PC) write(machine, number, value);
  if (number == PC) set_apsr(machine, value, apsr_bits(*board_));
  if (number > PC && number <= PC + SINGLE_REGISTERS) machine.set(single(number - PC - 1), value);
  if (number == PC + SINGLE_REGISTERS + 1) machine.set(Cell::fpscr, value & FPSCR_BITS);
}

CoreStatus Core::status() {
  return {.flags = system.xpsr(),
          .sp = state.registers[SP],
          .previous_cost = &previous_cost(),
          .float_registers = board_->has(Feature::fpu) ? &state.cells[static_cast<size_t>(Cell::s0)] : nullptr};
}

Core::Decoded Core::decode_and_time(uint32_t address, uint32_t first_halfword, uint32_t second_halfword) {
  const Instruction op = decode(*board_, address, first_halfword, second_halfword);
  const Traits traits = traits_of(board_->core, op);
  return {op, traits, timing_.number_of(traits)};
}

}  // namespace twiddle::thumb
