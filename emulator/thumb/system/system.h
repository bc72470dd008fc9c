// All of a Cortex-M chip that is neither instructions nor memory: exceptions, timers, the board's peripherals and
// semihosting. docs/firmware.md lists the registers. Nothing here is on the path of an ordinary instruction.
#pragma once

#include "emulator/core/console.h"
#include "emulator/core/memory.h"
#include "emulator/thumb/instruction.h"
#include "emulator/thumb/semantics/operands.h"
#include "emulator/thumb/system/nvic.h"
#include "emulator/thumb/system/timers.h"

namespace twiddle::thumb {

struct State;

struct SystemState {
  struct Uart {
    uint32_t control = 0;
    uint32_t divider = 0;
  };

  struct GpioPort {
    uint16_t output = 0;
    uint16_t output_enable = 0;
    uint16_t alternate_function = 0;
  };

  Firmware firmware;  // VTOR is its `vector_table`.
  bool has_vector_table = false;
  Nvic nvic;
  std::array<Arrival, EXCEPTION_COUNT> interrupted_arrivals{};
  SysTick sys_tick;
  CycleCounter cycle_counter;
  uint32_t enabled_faults = 0;       // In SHCSR.
  bool has_float_access = false;     // CPACR
  bool stacks_floats_lazily = true;  // FPCCR.LSPEN
  Uart uart;
  std::array<GpioPort, 4> gpio;
  uint32_t features_position = 0;  // In the one file that semihosting has.
};

class System {
 public:
  System(const Board& board, State& state, Memory& memory, Console& console)
      : board_(&board), state_(&state), memory_(&memory), console_(&console) {}

  // Stands in for the start-up code that a call skips.
  void prepare_call(uint32_t vector_table);
  Refusal reset(const Firmware& firmware);

  // Accesses that met no memory.
  uint32_t read(uint32_t address, unsigned bytes);
  void write(uint32_t address, unsigned bytes, uint32_t value);

  // Between two instructions, the run loop calls these in this order.
  std::optional<Wait> serve(Signal signal);
  void take_interrupt();
  uint64_t next_event() const;

  uint32_t xpsr();

 private:
  enum class Waiting : uint8_t { in_loop, for_interrupt, for_event };

  SystemState& own() const;
  Progress& progress() const;
  uint32_t& cell(Cell name) const;
  uint32_t& reg(unsigned number) const;
  uint32_t load(uint32_t address, unsigned bytes = 4) const;
  void store(uint32_t address, uint32_t value, unsigned bytes = 4) const;

  // system.cpp
  void find_vector_table(uint32_t address);
  void advance_timers();
  std::optional<Wait> wait(Waiting how);
  std::optional<Instruction> instruction_at(uint32_t address) const;
  bool is_endless_loop(uint32_t address) const;
  bool is_in_fault_handler(uint32_t loop_address) const;

  // exceptions.cpp
  uint32_t handler_of(unsigned exception) const;
  int masked_from(bool counts_primask) const;
  void call_supervisor();
  void use_process_stack(bool is_wanted);
  void push_frame();
  void pop_frame(bool has_floats);
  unsigned float_cycles() const;
  void enter_handler(unsigned exception);
  void return_from_exception(uint32_t code);

  // registers.cpp. Those for words give nothing, or false, where there is no register.
  bool may_access(uint32_t address, unsigned bytes, FaultKind if_no_device);
  std::optional<uint32_t> read_word(uint32_t address);
  std::optional<uint32_t> read_armv7m_word(uint32_t address) const;
  bool write_word(uint32_t address, uint32_t value);
  bool write_armv7m_word(uint32_t address, uint32_t value);
  uint8_t* priority_at(uint32_t address) const;
  uint32_t interrupt_state() const;
  void set_interrupt_state(uint32_t value);
  void refuse_setting_if(bool is_refused, uint32_t address);

  // cmsdk.cpp
  std::optional<uint32_t> read_peripheral(uint32_t address) const;
  bool write_peripheral(uint32_t address, uint32_t value);

  // semihosting.cpp
  void semihost();
  uint32_t open_file();
  uint32_t read_file();
  void describe_memory(uint32_t address);
  uint32_t parameter(unsigned index) const;
  void print(uint32_t address, std::optional<uint32_t> bytes);

  const Board* board_;
  State* state_;
  Memory* memory_;
  Console* console_;
};

}  // namespace twiddle::thumb
