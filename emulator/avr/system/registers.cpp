// The peripherals' registers, by the datasheets' names. They have the same addresses on all three chips.

#include "emulator/avr/stepper.h"

namespace twiddle::avr {
namespace {

enum Register : uint8_t {
  SMCR = 0x53,
  TIMSK1 = 0x6f,
  TCCR1A = 0x80,
  TCCR1B = 0x81,
  TCCR1C = 0x82,
  TCNT1L = 0x84,
  TCNT1H = 0x85,
};

constexpr std::array<uint32_t, 4> USART_ADDRESSES{0xc0, 0xc8, 0xd0, 0x130};
enum UsartOffset : uint8_t { UCSRA, UCSRB, UCSRC, GAP, UBRRL, UBRRH, UDR };

// In UCSRnA. UDREn stays set, as a byte leaves at once.
constexpr uint32_t TXC = 0x40;
constexpr uint32_t U2X_AND_MPCM = 0x03;
// In UCSRnB.
constexpr uint32_t TXEN = 0x08;
constexpr uint32_t TXCIE_AND_UDRIE = 0x60;

}  // namespace

std::optional<System::UsartRegister> System::usart_register(uint32_t address) const {
  for (size_t number = 0; number < board_->peripherals.usarts; number++) {
    const uint32_t offset = address - USART_ADDRESSES[number];
    if (offset <= UDR && offset != GAP) return {{.usart = &own().usarts[number], .offset = offset}};
  }
  return std::nullopt;
}

uint32_t System::read(uint32_t address) {
  if (const auto found = usart_register(address)) return (*found->usart)[found->offset];
  Timer& timer = own().timer;
  timer.advance_to(progress().cycles);
  switch (address) {
    case SMCR:
      return own().sleep_control;
    case TIFR1:
      return timer.has_overflowed ? 1 : 0;
    case TIMSK1:
      return timer.interrupts ? 1 : 0;
    case TCCR1B:
      return timer.clock_select;
    case TCNT1L:
      timer.high_byte = timer.count >> 8;
      return timer.count & 0xff;
    case TCNT1H:
      return timer.high_byte;
    case TCCR1A:
    case TCCR1C:
      return 0;
    default:
      progress().fault.raise(FaultKind::peripheral, address);
      return 0;
  }
}

void System::write(uint32_t address, uint32_t value) {
  progress().ask_for_attention();
  const auto found = usart_register(address);
  const bool is_emulated = found ? write_usart(*found, value) : write_timer_or_sleep(address, value);
  if (!is_emulated) progress().fault.raise(FaultKind::peripheral_setting, address);
}

bool System::write_usart(UsartRegister target, uint32_t value) {
  SystemState::Usart& usart = *target.usart;
  if (target.offset == UCSRA) {
    usart[UCSRA] = (usart[UCSRA] & ~U2X_AND_MPCM & ~(value & TXC)) | (value & U2X_AND_MPCM);
  } else if (target.offset != UDR) {
    usart[target.offset] = value;
  } else if ((usart[UCSRB] & TXEN) != 0) {
    console_->put(value, progress());
    usart[UCSRA] |= TXC;
  }
  return (usart[UCSRB] & TXCIE_AND_UDRIE) == 0;
}

bool System::write_timer_or_sleep(uint32_t address, uint32_t value) {
  Timer& timer = own().timer;
  timer.advance_to(progress().cycles);
  switch (address) {
    case SMCR:
      own().sleep_control = bits(value, 0, 4);
      return true;
    case TIFR1:
      if (bit(value, 0) != 0) timer.has_overflowed = false;
      return true;
    case TIMSK1:
      timer.interrupts = value != 0;
      return value <= 1;
    case TCCR1B:
      if (value >= Timer::DIVIDERS.size()) return false;
      timer.clock_select = value;
      return true;
    case TCNT1L:
      timer.count = timer.high_byte << 8 | value;
      return true;
    case TCNT1H:
      timer.high_byte = value;
      return true;
    case TCCR1A:
    case TCCR1C:
      return value == 0;
    default:
      progress().fault.raise(FaultKind::peripheral, address);
      return true;
  }
}

}  // namespace twiddle::avr
