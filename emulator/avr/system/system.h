// All of a megaAVR that is neither instructions nor memory: Timer1 with its interrupt, sleep, and the USARTs.
// docs/firmware.md lists the registers. Nothing here is on the path of an ordinary instruction.
#pragma once

#include "emulator/avr/instruction.h"
#include "emulator/avr/system/timer.h"
#include "emulator/core/console.h"
#include "emulator/core/memory.h"

namespace twiddle::avr {

struct State;

struct SystemState {
  // UCSRnA, UCSRnB, UCSRnC, a gap, UBRRnL, UBRRnH and UDRn.
  using Usart = std::array<uint8_t, 7>;
  static constexpr Usart USART_AT_RESET{0x20, 0, 0x06};

  Firmware firmware;
  Timer timer;
  uint8_t sleep_control = 0;
  bool holds_interrupts = false;  // For the one instruction after the I flag is set.
  std::array<Usart, 4> usarts{USART_AT_RESET, USART_AT_RESET, USART_AT_RESET, USART_AT_RESET};
};

class System {
 public:
  System(const Board& board, State& state, Memory& memory, Console& console)
      : board_(&board), state_(&state), memory_(&memory), console_(&console) {}

  Refusal reset(const Firmware& firmware);

  // The I/O registers that are not the core's own.
  uint32_t read(uint32_t address);
  void write(uint32_t address, uint32_t value);

  // Between two instructions, the run loop calls these in this order.
  std::optional<Wait> serve(Signal signal);
  void take_interrupt();
  uint64_t next_event() const;

 private:
  struct UsartRegister {
    SystemState::Usart* usart;
    uint32_t offset;
  };

  SystemState& own() const;
  Progress& progress() const;

  // system.cpp
  bool allows_interrupts() const;
  uint64_t next_interrupt() const;
  std::optional<Wait> sleep();
  std::optional<Wait> loop();
  std::optional<Instruction> instruction_at(uint32_t address) const;
  std::optional<uint32_t> jump_target_at(uint32_t address) const;

  // registers.cpp. A write returns whether its setting is emulated.
  std::optional<UsartRegister> usart_register(uint32_t address) const;
  bool write_usart(UsartRegister target, uint32_t value);
  bool write_timer_or_sleep(uint32_t address, uint32_t value);

  const Board* board_;
  State* state_;
  Memory* memory_;
  Console* console_;
};

}  // namespace twiddle::avr
