// Reset, and what happens between two instructions.

#include "emulator/thumb/stepper.h"

namespace twiddle::thumb {
namespace {

constexpr uint32_t LR_AT_RESET = 0xffffffff;
constexpr uint32_t SEMIHOSTING_BKPT = 0xbeab;

}  // namespace

SystemState& System::own() const { return state_->system; }
Progress& System::progress() const { return state_->progress; }
uint32_t& System::cell(Cell name) const { return state_->cells[static_cast<size_t>(name)]; }
uint32_t& System::reg(unsigned number) const { return state_->registers[number]; }

uint32_t System::load(uint32_t address, unsigned bytes) const {
  return memory_->load(address, bytes, progress().fault);
}

void System::store(uint32_t address, uint32_t value, unsigned bytes) const {
  memory_->store(address, bytes, value, progress().fault);
}

void System::find_vector_table(uint32_t address) {
  own().firmware.vector_table = address;
  const uint32_t entry = handler_of(RESET);
  own().has_vector_table = bit(entry, 0) != 0 && memory_->find({.address = entry - 1, .bytes = 2}) != nullptr;
}

void System::prepare_call(uint32_t vector_table) {
  find_vector_table(vector_table);
  own().has_float_access = board_->has(Feature::fpu);
}

Refusal System::reset(const Firmware& firmware) {
  own().firmware = firmware;
  find_vector_table(firmware.vector_table);
  if (!own().has_vector_table) return Refusal::no_vector_table;
  const uint32_t sp = load(firmware.vector_table) & ~3U;
  if (memory_->ram_around({.address = sp - 4, .bytes = 4}).bytes == 0) return Refusal::initial_sp_outside_ram;
  reg(SP) = sp;
  reg(LR) = LR_AT_RESET;
  progress().pc = handler_of(RESET) & ~1U;
  // Firmware may keep its stack anywhere, even among its variables, so there is no floor.
  progress().stack = {.floor = 0, .top = sp, .lowest = sp};
  return Refusal::none;
}

void System::advance_timers() {
  own().cycle_counter.advance_to(progress().cycles);
  if (own().sys_tick.advance_to(progress().cycles)) own().nvic.pending |= Nvic::mask_of(SYS_TICK);
}

uint64_t System::next_event() const {
  return own().nvic.is_pending(SYS_TICK) ? NEVER : own().sys_tick.next_interrupt();
}

std::optional<Wait> System::serve(Signal signal) {
  advance_timers();
  switch (signal) {
    case Signal::short_loop:
      return wait(Waiting::in_loop);
    case Signal::sleep:
      return wait(Waiting::for_interrupt);
    case Signal::wait_for_event:
      return wait(Waiting::for_event);
    case Signal::supervisor_call:
      call_supervisor();
      break;
    case Signal::breakpoint:
      if (progress().is_firmware && progress().signal_detail == SEMIHOSTING_BKPT) {
        semihost();
      } else {
        progress().fault.raise(FaultKind::breakpoint, progress().signal_detail);
      }
      break;
    case Signal::exception_return:
      if (cell(Cell::exception) != THREAD_MODE) {
        return_from_exception(progress().signal_detail);
      } else if (progress().is_firmware && progress().signal_detail == LR_AT_RESET) {
        progress().ending = Stop::returned;
      }
      break;
    case Signal::float_use:
      if (!own().has_float_access) progress().fault.raise(FaultKind::float_disabled, 0);
      cell(Cell::float_context) = 1;
      break;
    default:
      break;
  }
  return std::nullopt;
}

std::optional<Wait> System::wait(Waiting how) {
  const uint32_t address = how == Waiting::in_loop ? progress().pc : progress().previous_pc;
  const bool is_endless = is_endless_loop(address);
  if (how == Waiting::in_loop) {
    const Op first = instruction_at(address).value_or(Instruction{}).op;
    if (!is_endless || first == Op::wfi || first == Op::wfe) return std::nullopt;  // Those two wait for themselves.
    if (address == own().firmware.exit_loop) {
      progress().exit(reg(0));
      return std::nullopt;
    }
  }

  // PRIMASK holds back the handler but not the waking, though waking in an endless loop achieves nothing.
  const int masked = masked_from(is_endless || how != Waiting::for_interrupt);
  uint64_t until = own().nvic.preempts(SYS_TICK, masked) ? next_event() : NEVER;
  if (own().nvic.preempts(own().nvic.next_to_take(), masked)) until = progress().cycles;
  if ((is_endless || until == NEVER) && is_in_fault_handler(address)) {
    progress().fault.raise(FaultKind::fault_handler, cell(Cell::exception));
  }
  return Wait{.until = until, .is_endless = is_endless};
}

std::optional<Instruction> System::instruction_at(uint32_t address) const {
  const uint8_t* source = memory_->find({.address = address, .bytes = 2});
  if (source == nullptr) return std::nullopt;
  const uint32_t word = Memory::word_at(source);
  return decode(*board_, address, word & 0xffff, word >> 16);
}

// A branch to itself, or to one instruction before it that changes nothing.
bool System::is_endless_loop(uint32_t address) const {
  std::optional<Instruction> op = instruction_at(address);
  if (op && (op->op == Op::nop || op->op == Op::wfi || op->op == Op::wfe)) op = instruction_at(op->next());
  return op && op->op == Op::b && op->target() == address && state_->it_state == 0;
}

// Start-up files give an exception that has no handler of its own either the HardFault's or a bare loop.
bool System::is_in_fault_handler(uint32_t loop_address) const {
  if (!own().has_vector_table) return false;
  const unsigned exception = cell(Cell::exception);
  const uint32_t hard_fault = handler_of(HARD_FAULT);
  if (hard_fault == (loop_address | 1)) return true;
  if (exception == THREAD_MODE) return false;
  return exception <= USAGE_FAULT || handler_of(exception) == hard_fault || handler_of(exception) == (loop_address | 1);
}

}  // namespace twiddle::thumb
