// Entering and leaving handlers, after the ARMv7-M Architecture Reference Manual's pseudocode.

#include "emulator/thumb/semantics/float_registers.h"
#include "emulator/thumb/stepper.h"

namespace twiddle::thumb {
namespace {

// Arm's figures for memory without wait states. docs/timing.md says what they are added to.
constexpr unsigned ENTRY_CYCLES = 12;
constexpr unsigned ARMV6M_ENTRY_CYCLES = 15;
constexpr unsigned RETURN_CYCLES = 10;
constexpr unsigned TAIL_CHAIN_CYCLES = 6;
constexpr unsigned FLOAT_FRAME_CYCLES = 17;

// The frame holds these, then the return address and the xPSR.
constexpr std::array<unsigned, 6> STACKED_REGISTERS{0, 1, 2, 3, 12, LR};
constexpr uint32_t RETURN_ADDRESS_OFFSET = 24;
constexpr uint32_t XPSR_OFFSET = 28;
constexpr uint32_t FRAME_BYTES = 32;
// An extended frame goes on with s0 to s15, the FPSCR and a spare word.
constexpr unsigned STACKED_SINGLES = 16;
constexpr uint32_t FPSCR_OFFSET = FRAME_BYTES + 4 * STACKED_SINGLES;
constexpr uint32_t EXTENDED_FRAME_BYTES = FPSCR_OFFSET + 8;

// Bits of the xPSR.
constexpr unsigned PADDED_FRAME = 9;
constexpr unsigned THUMB_STATE = 24;

// EXC_RETURN, and its bits.
constexpr uint32_t RETURN_TO_HANDLER = 0xffffffe1;
constexpr uint32_t TO_PROCESS_STACK = 4;
constexpr uint32_t TO_THREAD_MODE = 8;
constexpr uint32_t FROM_BASIC_FRAME = 16;

}  // namespace

uint32_t System::xpsr() {
  IgnoredUse use;
  Stepper machine(*state_, *memory_, *this, use);
  const uint32_t it_bits = (state_->it_state & 3U) << 25 | state_->it_state >> 2U << 10;
  return apsr(machine) | 1U << THUMB_STATE | it_bits | cell(Cell::exception);
}

// 0 where the table has no such entry.
uint32_t System::handler_of(unsigned exception) const {
  Fault ignored;
  return memory_->load(own().firmware.vector_table + 4 * exception, 4, ignored);
}

int System::masked_from(bool counts_primask) const {
  if (cell(Cell::faultmask) != 0) return -1;
  if (counts_primask && cell(Cell::primask) != 0) return 0;
  return cell(Cell::basepri) != 0 ? own().nvic.group_of(static_cast<int>(cell(Cell::basepri))) : Nvic::LEAST_URGENT;
}

void System::call_supervisor() {
  if (own().has_vector_table && own().nvic.preempts(SV_CALL, masked_from(true))) {
    own().nvic.pending |= Nvic::mask_of(SV_CALL);
  } else {
    progress().fault.raise(FaultKind::supervisor_call, progress().signal_detail);
  }
}

void System::take_interrupt() {
  advance_timers();
  const unsigned exception = own().nvic.next_to_take();
  if (!own().nvic.preempts(exception, masked_from(true))) return;
  progress().spend_on_exception((board_->has(Feature::armv7m) ? ENTRY_CYCLES : ARMV6M_ENTRY_CYCLES) + float_cycles());
  push_frame();
  enter_handler(exception);
}

// Lazy stacking only reserves the room, unless the handler uses the registers. Filling it at once looks the same.
unsigned System::float_cycles() const {
  return cell(Cell::float_context) != 0 && !own().stacks_floats_lazily ? FLOAT_FRAME_CYCLES : 0;
}

void System::use_process_stack(bool is_wanted) {
  if (is_wanted != (cell(Cell::on_process_stack) != 0)) std::swap(reg(SP), cell(Cell::other_sp));
  cell(Cell::on_process_stack) = is_wanted ? 1 : 0;
}

// PushStack. The frame is aligned to 8 bytes.
void System::push_frame() {
  const uint32_t padding = reg(SP) & 4;
  const bool has_floats = cell(Cell::float_context) != 0;
  const uint32_t frame = reg(SP) - padding - (has_floats ? EXTENDED_FRAME_BYTES : FRAME_BYTES);
  const bool is_on_process_stack = cell(Cell::on_process_stack) != 0;
  if (!is_on_process_stack) progress().stack.note(frame, progress().fault);
  for (size_t index = 0; index < STACKED_REGISTERS.size(); index++) {
    store(frame + 4 * index, reg(STACKED_REGISTERS[index]));
  }
  store(frame + RETURN_ADDRESS_OFFSET, progress().pc);
  store(frame + XPSR_OFFSET, xpsr() | padding / 4 << PADDED_FRAME);
  if (has_floats) {
    for (unsigned number = 0; number < STACKED_SINGLES; number++)
      store(frame + FRAME_BYTES + 4 * number, cell(single(number)));
    store(frame + FPSCR_OFFSET, cell(Cell::fpscr));
  }
  reg(SP) = frame;
  reg(LR) = RETURN_TO_HANDLER | (cell(Cell::exception) == THREAD_MODE ? TO_THREAD_MODE : 0) |
            (is_on_process_stack ? TO_PROCESS_STACK : 0) | (has_floats ? 0 : FROM_BASIC_FRAME);
}

// ExceptionTaken
void System::enter_handler(unsigned exception) {
  const uint32_t handler = own().has_vector_table ? handler_of(exception) : 0;
  if (bit(handler, 0) == 0) progress().fault.raise(FaultKind::no_handler, exception);
  own().nvic.pending &= ~Nvic::mask_of(exception);
  own().nvic.active |= Nvic::mask_of(exception);
  own().interrupted_arrivals[exception] = std::exchange(progress().arrival, Arrival::by_jump);
  progress().pc = handler & ~1U;
  use_process_stack(false);
  cell(Cell::exception) = exception;
  cell(Cell::float_context) = 0;
  cell(Cell::exclusive) = 0;
  cell(Cell::event) = 1;
  state_->it_state = 0;
  state_->timing.state = 0;
}

// PopStack
void System::pop_frame(bool has_floats) {
  const uint32_t frame = reg(SP);
  for (size_t index = 0; index < STACKED_REGISTERS.size(); index++) {
    reg(STACKED_REGISTERS[index]) = load(frame + 4 * index);
  }
  progress().pc = load(frame + RETURN_ADDRESS_OFFSET) & ~1U;
  const uint32_t status = load(frame + XPSR_OFFSET);
  if (has_floats) {
    for (unsigned number = 0; number < STACKED_SINGLES; number++)
      cell(single(number)) = load(frame + FRAME_BYTES + 4 * number);
    cell(Cell::fpscr) = load(frame + FPSCR_OFFSET) & FPSCR_BITS;
  }
  cell(Cell::float_context) = has_floats ? 1 : 0;
  reg(SP) = frame + (has_floats ? EXTENDED_FRAME_BYTES : FRAME_BYTES) + 4 * bit(status, PADDED_FRAME);
  IgnoredUse use;
  Stepper machine(*state_, *memory_, *this, use);
  set_apsr(machine, status, apsr_bits(*board_));
  state_->it_state = bits(status, 10, 6) << 2 | bits(status, 25, 2);
  cell(Cell::exception) = bits(status, 0, 9);
  if (bit(status, THUMB_STATE) == 0) progress().fault.raise(FaultKind::exception_return, progress().signal_detail);
}

// ExceptionReturn
void System::return_from_exception(uint32_t code) {
  Nvic& nvic = own().nvic;
  const unsigned finished = cell(Cell::exception);
  nvic.active &= ~Nvic::mask_of(finished);
  const uint32_t mode = nvic.active == 0 ? TO_THREAD_MODE | (code & TO_PROCESS_STACK) : 0;
  const uint32_t frame_kind = own().has_float_access ? code & FROM_BASIC_FRAME : FROM_BASIC_FRAME;
  if (code != (RETURN_TO_HANDLER | mode | frame_kind)) return progress().fault.raise(FaultKind::exception_return, code);

  use_process_stack((code & TO_PROCESS_STACK) != 0);
  pop_frame(frame_kind != FROM_BASIC_FRAME);
  const unsigned resumed = cell(Cell::exception);
  const bool is_active = resumed < EXCEPTION_COUNT && (nvic.active & Nvic::mask_of(resumed)) != 0;
  if (nvic.active == 0 ? resumed != THREAD_MODE : !is_active) {
    return progress().fault.raise(FaultKind::exception_return, code);
  }
  if (finished != NMI) cell(Cell::faultmask) = 0;
  cell(Cell::exclusive) = 0;
  cell(Cell::event) = 1;
  progress().arrival = own().interrupted_arrivals[finished];
  state_->timing.state = 0;

  // In a tail chain the chip leaves the frame where it is, which comes to the same as pushing it again.
  const unsigned next = nvic.next_to_take();
  if (!nvic.preempts(next, masked_from(true))) return progress().spend_on_exception(RETURN_CYCLES + float_cycles());
  push_frame();
  enter_handler(next);
  progress().spend_on_exception(TAIL_CHAIN_CYCLES);
}

}  // namespace twiddle::thumb
