// The core's own memory-mapped registers, by the names of the ARMv7-M Architecture Reference Manual.

#include <utility>

#include "emulator/thumb/stepper.h"

namespace twiddle::thumb {
namespace {

constexpr AddressRange PERIPHERAL_SPACE{.address = 0x40000000, .bytes = 0x20000000};
constexpr AddressRange CORE_SPACE{.address = 0xe0000000, .bytes = 0x100000};

// A byte for each exception. SHPR starts with the first whose priority is not fixed.
constexpr AddressRange NVIC_IPR{.address = 0xe000e400, .bytes = EXCEPTION_COUNT - FIRST_IRQ};
constexpr AddressRange SHPR{.address = 0xe000ed18, .bytes = FIRST_IRQ - HARD_FAULT - 1};

enum Register : uint32_t {
  DWT_CTRL = 0xe0001000,
  DWT_CYCCNT = 0xe0001004,
  DWT_LAR = 0xe0001fb0,
  ICTR = 0xe000e004,
  SYST_CSR = 0xe000e010,
  SYST_RVR = 0xe000e014,
  SYST_CVR = 0xe000e018,
  SYST_CALIB = 0xe000e01c,
  NVIC_ISER = 0xe000e100,
  NVIC_ICER = 0xe000e180,
  NVIC_ISPR = 0xe000e200,
  NVIC_ICPR = 0xe000e280,
  NVIC_IABR = 0xe000e300,
  CPUID = 0xe000ed00,
  ICSR = 0xe000ed04,
  VTOR = 0xe000ed08,
  AIRCR = 0xe000ed0c,
  SCR = 0xe000ed10,
  CCR = 0xe000ed14,
  SHCSR = 0xe000ed24,
  CFSR = 0xe000ed28,
  HFSR = 0xe000ed2c,
  MMFAR = 0xe000ed34,
  BFAR = 0xe000ed38,
  CPACR = 0xe000ed88,
  MPU_TYPE = 0xe000ed90,
  DHCSR = 0xe000edf0,
  DEMCR = 0xe000edfc,
  STIR = 0xe000ef00,
  FPCCR = 0xe000ef34,
};

constexpr uint32_t SYS_TICK_MASK = 0xffffff;
constexpr unsigned COUNTFLAG = 16;
constexpr uint32_t UNCALIBRATED = 1U << 30;
constexpr uint32_t VECTKEY = 0x05fa;
constexpr uint32_t VECTKEYSTAT = 0xfa05;
constexpr uint32_t STKALIGN = 1U << 9;
constexpr uint32_t FAULT_ENABLES = 7U << 16;
constexpr unsigned TRCENA = 24;
constexpr uint32_t FULL_FLOAT_ACCESS = 0xfU << 20;
constexpr uint32_t ASPEN = 1U << 31;
constexpr uint32_t LSPEN = 1U << 30;

// The bits of ICSR that make an exception pending. The bit below each undoes that, except for NMI's.
constexpr std::array<std::pair<unsigned, unsigned>, 3> PEND_BITS{{{NMI, 31}, {PEND_SV, 28}, {SYS_TICK, 26}}};

// A Cortex-M4 r0p1, a Cortex-M3 r2p1, or a Cortex-M0+ r0p1.
uint32_t cpu_id(const Board& board) {
  if (board.has(Feature::dsp)) return 0x410fc241;
  return board.has(Feature::armv7m) ? 0x412fc231 : 0x410cc601;
}

}  // namespace

uint32_t System::read(uint32_t address, unsigned bytes) {
  if (!may_access(address, bytes, FaultKind::bad_read)) return 0;
  const std::optional<uint32_t> word = read_word(address & ~3U);
  if (!word) progress().fault.raise(FaultKind::peripheral, address);
  return bits(word.value_or(0), 8 * (address % 4), 8 * bytes);
}

void System::write(uint32_t address, unsigned bytes, uint32_t value) {
  if (!may_access(address, bytes, FaultKind::bad_write)) return;
  if (priority_at(address) != nullptr) {
    const uint32_t implemented = board_->has(Feature::armv7m) ? 0xff : 0xc0;
    for (unsigned index = 0; index < bytes; index++) *priority_at(address + index) = value >> 8 * index & implemented;
  } else if (!write_word(address & ~3U, bits(value, 0, 8 * bytes))) {
    progress().fault.raise(FaultKind::peripheral, address);
  } else {
    refuse_setting_if(CORE_SPACE.holds(address) ? bytes != 4 : address % 4 != 0, address);
  }
}

bool System::may_access(uint32_t address, unsigned bytes, FaultKind if_no_device) {
  Fault& fault = progress().fault;
  const bool is_core = CORE_SPACE.holds(address);
  if (!is_core && !PERIPHERAL_SPACE.holds(address)) fault.raise(if_no_device, address);
  if (address % bytes != 0) fault.raise(FaultKind::misaligned, address);
  if (is_core && cell(Cell::unprivileged) != 0 && cell(Cell::exception) == THREAD_MODE) {
    fault.raise(FaultKind::unprivileged, address);
  }
  advance_timers();
  progress().ask_for_attention();
  return !fault;
}

void System::refuse_setting_if(bool is_refused, uint32_t address) {
  if (is_refused) progress().fault.raise(FaultKind::peripheral_setting, address);
}

uint8_t* System::priority_at(uint32_t address) const {
  auto& priorities = own().nvic.priorities;
  if (NVIC_IPR.holds(address)) return &priorities[FIRST_IRQ + address - NVIC_IPR.address];
  return SHPR.holds(address) ? &priorities[HARD_FAULT + 1 + address - SHPR.address] : nullptr;
}

std::optional<uint32_t> System::read_word(uint32_t address) {
  if (!CORE_SPACE.holds(address)) return read_peripheral(address);
  if (const uint8_t* priorities = priority_at(address)) return Memory::word_at(priorities);
  SysTick& sys_tick = own().sys_tick;
  const Nvic& nvic = own().nvic;
  switch (address) {
    case SYST_CSR:
      return sys_tick.control | (std::exchange(sys_tick.has_wrapped, false) ? 1U << COUNTFLAG : 0);
    case SYST_RVR:
      return sys_tick.reload;
    case SYST_CVR:
      return sys_tick.value;
    case SYST_CALIB:
      return UNCALIBRATED;
    case NVIC_ISER:
    case NVIC_ICER:
      return nvic.enabled >> FIRST_IRQ;
    case NVIC_ISPR:
    case NVIC_ICPR:
      return nvic.pending >> FIRST_IRQ;
    case CPUID:
      return cpu_id(*board_);
    case ICSR:
      return interrupt_state();
    case VTOR:
      return own().firmware.vector_table;
    case AIRCR:
      return VECTKEYSTAT << 16 | nvic.grouping << 8U;
    case CCR:
      return STKALIGN;
    case SCR:
    case MPU_TYPE:  // There is no memory protection unit,
    case DHCSR:     // and no debugger.
      return 0;
    default:
      return board_->has(Feature::armv7m) ? read_armv7m_word(address) : std::nullopt;
  }
}

std::optional<uint32_t> System::read_armv7m_word(uint32_t address) const {
  const CycleCounter& counter = own().cycle_counter;
  switch (address) {
    case DWT_CTRL:
      return counter.is_enabled ? 1 : 0;
    case DWT_CYCCNT:
      return counter.value;
    case DEMCR:
      return counter.has_power ? 1U << TRCENA : 0;
    case NVIC_IABR:
      return own().nvic.active >> FIRST_IRQ;
    case SHCSR:
      return own().enabled_faults;
    case CPACR:
      return own().has_float_access ? FULL_FLOAT_ACCESS : 0;
    case FPCCR:
      if (!board_->has(Feature::fpu)) return std::nullopt;
      return ASPEN | (own().stacks_floats_lazily ? LSPEN : 0);
    case ICTR:
    case CFSR:  // A fault ends the run, so no code ever sees the status of one.
    case HFSR:
    case MMFAR:
    case BFAR:
      return 0;
    default:
      return std::nullopt;
  }
}

bool System::write_word(uint32_t address, uint32_t value) {
  if (!CORE_SPACE.holds(address)) return write_peripheral(address, value);
  SysTick& sys_tick = own().sys_tick;
  Nvic& nvic = own().nvic;
  const uint64_t interrupts = uint64_t{value} << FIRST_IRQ;
  switch (address) {
    case SYST_CSR:
      sys_tick.set_control(value, board_->peripherals.sys_tick_divider);
      return true;
    case SYST_RVR:
      sys_tick.reload = value & SYS_TICK_MASK;
      return true;
    case SYST_CVR:
      sys_tick.value = 0;
      sys_tick.has_wrapped = false;
      return true;
    case NVIC_ISER:
    case NVIC_ICER:
      nvic.enabled = address == NVIC_ISER ? nvic.enabled | interrupts : nvic.enabled & ~interrupts;
      return true;
    case NVIC_ISPR:
    case NVIC_ICPR:
      nvic.pending = address == NVIC_ISPR ? nvic.pending | interrupts : nvic.pending & ~interrupts;
      return true;
    case ICSR:
      set_interrupt_state(value);
      return true;
    case VTOR:
      own().firmware.vector_table = value & ~0x7fU;
      own().has_vector_table = true;
      return true;
    case AIRCR:
      if (value >> 16 != VECTKEY) return true;
      refuse_setting_if(bits(value, 0, 3) != 0, address);  // Resets.
      if (board_->has(Feature::armv7m)) nvic.grouping = bits(value, 8, 3);
      return true;
    case SCR:
    case CCR:
      refuse_setting_if(value != read_word(address), address);
      return true;
    default:
      return board_->has(Feature::armv7m) && write_armv7m_word(address, value);
  }
}

bool System::write_armv7m_word(uint32_t address, uint32_t value) {
  CycleCounter& counter = own().cycle_counter;
  switch (address) {
    case DWT_CTRL:
      counter.is_enabled = bit(value, 0) != 0;
      return true;
    case DWT_CYCCNT:
      counter.value = value;
      return true;
    case DEMCR:
      counter.has_power = bit(value, TRCENA) != 0;
      return true;
    case STIR:
      if (value < EXCEPTION_COUNT - FIRST_IRQ) own().nvic.pending |= Nvic::mask_of(FIRST_IRQ + value);
      return true;
    case SHCSR:
      refuse_setting_if((value & ~FAULT_ENABLES) != 0, address);
      own().enabled_faults = value;
      return true;
    case CPACR:
      own().has_float_access = board_->has(Feature::fpu) && (value & FULL_FLOAT_ACCESS) != 0;
      if (!own().has_float_access) cell(Cell::float_context) = 0;
      return true;
    case FPCCR:
      if (!board_->has(Feature::fpu)) return false;
      refuse_setting_if((value & ASPEN) == 0, address);
      own().stacks_floats_lazily = (value & LSPEN) != 0;
      return true;
    case DWT_LAR:
    case CFSR:
    case HFSR:
      return true;
    default:
      return false;
  }
}

uint32_t System::interrupt_state() const {
  const Nvic& nvic = own().nvic;
  const uint32_t returns_to_base = std::popcount(nvic.active) <= 1 ? 1 : 0;
  const uint32_t has_pending_irq = nvic.pending >> FIRST_IRQ != 0 ? 1 : 0;
  uint32_t value = has_pending_irq << 22 | nvic.next_to_take() << 12 | returns_to_base << 11 | cell(Cell::exception);
  for (const auto& [exception, index] : PEND_BITS) value |= nvic.is_pending(exception) ? 1U << index : 0;
  return value;
}

void System::set_interrupt_state(uint32_t value) {
  for (const auto& [exception, index] : PEND_BITS) {
    if (exception != NMI && bit(value, index - 1) != 0) own().nvic.pending &= ~Nvic::mask_of(exception);
    if (bit(value, index) != 0) own().nvic.pending |= Nvic::mask_of(exception);
  }
}

}  // namespace twiddle::thumb
