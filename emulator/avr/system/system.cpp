// Reset, and what happens between two instructions.

#include <utility>

#include "emulator/avr/stepper.h"

namespace twiddle::avr {
namespace {

constexpr uint32_t VECTOR_BYTES = 4;
constexpr unsigned STATUS_REGISTER = 24;  // With the next one, it holds the argument of `exit`.

// In SMCR. Every mode but idle, which is 0, stops Timer1's clock.
constexpr uint8_t SLEEP_ENABLE = 1;

// The datasheets' interrupt response time. Waking takes as long again.
unsigned response_cycles(const Board& board) { return 2 + return_address_bytes(board); }

}  // namespace

SystemState& System::own() const { return state_->system; }
Progress& System::progress() const { return state_->progress; }
bool System::allows_interrupts() const { return state_->cells[static_cast<size_t>(Cell::i)] != 0; }

Refusal System::reset(const Firmware& firmware) {
  if (!instruction_at(0)) return Refusal::no_vector_table;
  own().firmware = firmware;
  const uint32_t top = board_->ram.end();
  state_->cells[static_cast<size_t>(Cell::sp)] = top - 1;
  // Firmware may keep a stack among its variables, so only the end of RAM stops it.
  progress().stack = {.floor = board_->ram.address, .top = top, .lowest = top};
  return Refusal::none;
}

uint64_t System::next_event() const { return own().holds_interrupts ? 0 : own().timer.next_interrupt(); }

uint64_t System::next_interrupt() const {
  if (!allows_interrupts()) return NEVER;
  return own().timer.is_asking() ? progress().cycles : own().timer.next_interrupt();
}

std::optional<Wait> System::serve(Signal signal) {
  own().timer.advance_to(progress().cycles);
  own().holds_interrupts = signal == Signal::unmasked;
  if (signal == Signal::sleep) return sleep();
  return signal == Signal::short_loop ? loop() : std::nullopt;
}

std::optional<Wait> System::sleep() {
  if ((own().sleep_control & SLEEP_ENABLE) == 0) return std::nullopt;
  const uint64_t wake = own().sleep_control == SLEEP_ENABLE ? next_interrupt() : NEVER;
  return Wait{.until = wake == NEVER ? NEVER : wake + response_cycles(*board_),
              .is_endless = jump_target_at(progress().pc) == progress().previous_pc};
}

// A jump to itself, or to one instruction before it that changes nothing.
std::optional<Wait> System::loop() {
  const uint32_t address = progress().pc;
  if (address == own().firmware.exit_loop) {
    progress().exit(sign_extend(state_->registers[STATUS_REGISTER + 1] << 8 | state_->registers[STATUS_REGISTER], 16));
    return std::nullopt;
  }
  const std::optional<Instruction> first = instruction_at(address);
  const bool cannot_sleep = (own().sleep_control & SLEEP_ENABLE) == 0;
  const bool does_nothing = first && (first->op == Op::nop || (first->op == Op::sleep && cannot_sleep));
  if (address != progress().previous_pc && !does_nothing) return std::nullopt;
  return Wait{.until = next_interrupt(), .is_endless = true};
}

void System::take_interrupt() {
  own().timer.advance_to(progress().cycles);
  if (!own().timer.is_asking() || !allows_interrupts() || own().holds_interrupts) return;
  const uint32_t number = board_->peripherals.timer1_overflow_vector;
  const uint32_t vector = VECTOR_BYTES * number;
  // avr-libc points the vectors that have no handler at a jump to 0. A called function may have no table at all.
  const std::optional<uint32_t> handler = jump_target_at(vector);
  const bool has_table = progress().is_firmware || (handler && jump_target_at(0));
  if (!has_table || (handler && jump_target_at(*handler) == 0)) progress().fault.raise(FaultKind::no_handler, number);

  IgnoredUse use;
  Stepper machine(*board_, *state_, *memory_, *this, use);
  push_return_address(machine, progress().pc);
  machine.set(Cell::i, 0);
  machine.jump(vector, Arrival::by_jump);
  own().timer.has_overflowed = false;
  progress().spend_on_exception(response_cycles(*board_));
}

std::optional<Instruction> System::instruction_at(uint32_t address) const {
  const uint8_t* source = memory_->find({.address = address, .bytes = 2});
  if (source == nullptr) return std::nullopt;
  const uint32_t word = Memory::word_at(source);
  return decode(*board_, address, word & 0xffff, word >> 16);
}

std::optional<uint32_t> System::jump_target_at(uint32_t address) const {
  const std::optional<Instruction> op = instruction_at(address);
  if (!op || (op->op != Op::jmp && op->op != Op::rjmp)) return std::nullopt;
  return (op->op == Op::jmp ? op->target : op->relative_target()) & (board_->flash.bytes - 1);
}

}  // namespace twiddle::avr
