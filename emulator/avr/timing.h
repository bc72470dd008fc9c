// The megaAVR's timing, from the AVR Instruction Set Manual. No instruction's cost depends on another's, so there is
// no pipeline state.
#pragma once

#include "emulator/avr/semantics/control.h"
#include "emulator/core/progress.h"

namespace twiddle::avr {

// What an instruction's cost depends on beyond its op.
enum class Event : uint8_t { none, jumped, skipped_one_word, skipped_two_words, count };

inline Event event_of_skipping(const Instruction& op) {
  return op.size == 2 ? Event::skipped_one_word : Event::skipped_two_words;
}

inline Cost cost_of(const Board& board, Op op, Event event) {
  Cost cost;
  if (event == Event::jumped) cost.add(CostReason::branch_taken, op == Op::jmp ? 2 : 1);
  if (event >= Event::skipped_one_word) cost.add(CostReason::skip, event == Event::skipped_one_word ? 1 : 2);
  const auto address_bytes = static_cast<int>(return_address_bytes(board));
  switch (op) {
    case Op::mul:
      cost.add(CostReason::byte_multiply, 1);
      break;
    case Op::adiw:
    case Op::sbiw:
      cost.add(CostReason::word_arithmetic, 1);
      break;
    case Op::load:
    case Op::store:
    case Op::push:
    case Op::pop:
    case Op::change_port_bit:
      cost.add(CostReason::data_access, 1);
      break;
    case Op::lpm:
      cost.add(CostReason::flash_read, 2);
      break;
    case Op::rcall:
    case Op::icall:
      cost.add(CostReason::return_address, address_bytes - 1);
      break;
    case Op::call:
    case Op::ret:
    case Op::reti:
      cost.add(CostReason::return_address, address_bytes);
      break;
    case Op::branch:
      if (event == Event::none) cost.add(CostReason::branch_not_taken, 0);
      break;
    default:
      break;
  }
  return cost;
}

}  // namespace twiddle::avr
