#include "wasm/wamr/machine.h"

#include <algorithm>
#include <cstring>

namespace twiddle {

template <class Range>
void Machine::set_input(const Range& bytes) {
  const auto size = static_cast<uint32_t>(bytes.size());
  std::ranges::copy(bytes, engine_.memory(engine_.call("twiddle_input", size), size).begin());
}

Machine::Machine(const Bytes& elf, const Board& board, const Options& options)
    : board_(&board), engine_(options.interprets) {
  set_input(elf);
  const auto number = static_cast<uint32_t>(&board - std::begin(BOARDS));
  check(engine_.call("twiddle_load", number, options.ram_address, options.ram_bytes));
}

void Machine::begin_call(const Options& options) { engine_.call("twiddle_begin_call", options.buffers, options.stack); }

void Machine::add_integer(Integer integer) { engine_.call("twiddle_add_integer", integer.value, integer.bytes); }

uint32_t Machine::add_buffer(const Bytes& contents) {
  set_input(contents);
  const auto address = engine_.call<int64_t>("twiddle_add_buffer");
  if (address < 0) check(-address);
  return address;
}

void Machine::enter(uint32_t address, const Options& options) {
  check(engine_.call("twiddle_enter", address, options.max_cycles));
}

void Machine::reset(const Options& options) {
  if (options.until == "") misuse("The text to run until must not be empty.");
  set_input(options.until.value_or(""));
  check(engine_.call("twiddle_reset", options.max_cycles));
}

Stop Machine::finish() {
  constexpr uint64_t SLICE_INSTRUCTIONS = 1'000'000'000;
  for (;;) {
    const auto stop = static_cast<Stop>(engine_.call("twiddle_run", SLICE_INSTRUCTIONS));
    if (stop != Stop::paused) return stop;
  }
}

uint64_t Machine::status(StatusWord word, uint32_t offset) {
  uint64_t value = 0;
  const uint32_t pointer = engine_.call("twiddle_status") + sizeof value * (static_cast<uint32_t>(word) + offset);
  std::memcpy(&value, engine_.memory(pointer, sizeof value).data(), sizeof value);
  return value;
}

Bytes Machine::read(uint32_t address, uint32_t bytes) {
  const auto contents = engine_.memory(engine_.call("twiddle_read", address, bytes), bytes);
  return {contents.begin(), contents.end()};
}

std::string Machine::console() {
  const auto printed = engine_.memory(status(StatusWord::console), status(StatusWord::console_bytes));
  return {printed.begin(), printed.end()};
}

void Machine::check(uint32_t refusal) const {
  if (refusal == 0) return;
  const auto [kind, message] = board_->refusals[refusal];
  throw Failure{.kind = kind, .message = message};
}

}  // namespace twiddle
