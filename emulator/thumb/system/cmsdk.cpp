// The UART and GPIO of Arm's Cortex-M System Design Kit, which the MPS2 boards have.

#include "emulator/thumb/stepper.h"

namespace twiddle::thumb {
namespace {

constexpr uint32_t UART_0 = 0x40004000;
constexpr uint32_t UART_DATA = UART_0;
constexpr uint32_t UART_STATE = UART_0 + 4;
constexpr uint32_t UART_CTRL = UART_0 + 8;
constexpr uint32_t UART_INTSTATUS = UART_0 + 12;
constexpr uint32_t UART_BAUDDIV = UART_0 + 16;
constexpr uint32_t TX_ENABLE = 1;
constexpr uint32_t TX_INTERRUPT_ENABLE = 4;

constexpr uint32_t GPIO_PORT_BYTES = 0x1000;
constexpr AddressRange GPIO{.address = 0x40010000, .bytes = 4 * GPIO_PORT_BYTES};
constexpr uint32_t GPIO_DATA = 0;
constexpr uint32_t GPIO_DATAOUT = 4;
constexpr uint32_t GPIO_OUTENSET = 0x10;
constexpr uint32_t GPIO_OUTENCLR = 0x14;
constexpr uint32_t GPIO_ALTFUNCSET = 0x18;
constexpr uint32_t GPIO_ALTFUNCCLR = 0x1c;
// In MASKLOWBYTE and MASKHIGHBYTE, the address says which pins an access is for.
constexpr AddressRange GPIO_MASKED{.address = 0x400, .bytes = 0x800};

uint32_t masked_pins(uint32_t offset) { return bits(offset, 2, 8) << 8 * bit(offset, 11); }

// Nothing drives the inputs, so they are low.
std::optional<uint32_t> read_gpio(const SystemState::GpioPort& port, uint32_t offset) {
  const uint32_t pins = port.output & port.output_enable;
  if (GPIO_MASKED.holds(offset)) return pins & masked_pins(offset);
  if (offset == GPIO_DATA) return pins;
  if (offset == GPIO_DATAOUT) return port.output;
  if (offset == GPIO_OUTENSET || offset == GPIO_OUTENCLR) return port.output_enable;
  if (offset == GPIO_ALTFUNCSET || offset == GPIO_ALTFUNCCLR) return port.alternate_function;
  return std::nullopt;
}

void write_gpio(SystemState::GpioPort& port, uint32_t offset, uint32_t value) {
  if (GPIO_MASKED.holds(offset)) port.output ^= (port.output ^ value) & masked_pins(offset);
  if (offset == GPIO_DATA || offset == GPIO_DATAOUT) port.output = value;
  if (offset == GPIO_OUTENSET) port.output_enable |= value;
  if (offset == GPIO_OUTENCLR) port.output_enable &= ~value;
  if (offset == GPIO_ALTFUNCSET) port.alternate_function |= value;
  if (offset == GPIO_ALTFUNCCLR) port.alternate_function &= ~value;
}

size_t port_number(uint32_t address) { return (address - GPIO.address) / GPIO_PORT_BYTES; }

}  // namespace

std::optional<uint32_t> System::read_peripheral(uint32_t address) const {
  if (!board_->peripherals.is_mps2) return std::nullopt;
  if (GPIO.holds(address)) return read_gpio(own().gpio[port_number(address)], address % GPIO_PORT_BYTES);
  if (address == UART_CTRL) return own().uart.control;
  if (address == UART_BAUDDIV) return own().uart.divider;
  // A byte leaves at once, and none ever arrives.
  if (address == UART_DATA || address == UART_STATE || address == UART_INTSTATUS) return 0;
  return std::nullopt;
}

bool System::write_peripheral(uint32_t address, uint32_t value) {
  if (!read_peripheral(address)) return false;
  SystemState::Uart& uart = own().uart;
  if (GPIO.holds(address)) write_gpio(own().gpio[port_number(address)], address % GPIO_PORT_BYTES, value);
  if (address == UART_DATA && (uart.control & TX_ENABLE) != 0) console_->put(value, progress());
  if (address == UART_BAUDDIV) uart.divider = bits(value, 0, 20);
  if (address == UART_CTRL) uart.control = bits(value, 0, 7);
  refuse_setting_if((uart.control & TX_INTERRUPT_ENABLE) != 0, address);
  return true;
}

}  // namespace twiddle::thumb
