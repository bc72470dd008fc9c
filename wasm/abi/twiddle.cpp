#include "wasm/abi/twiddle.h"

#include <string>
#include <utility>

#include "generated/boards.h"
#include "wasm/abi/instance.h"

namespace twiddle {
namespace {

std::string input_text() { return {instance().input.begin(), instance().input.end()}; }

uint64_t host_address(const void* pointer) { return std::bit_cast<uintptr_t>(pointer); }

}  // namespace
}  // namespace twiddle

using namespace twiddle;

uint8_t* twiddle_input(uint32_t bytes) {
  instance().input.resize(bytes);
  return instance().input.data();
}

void twiddle_set_speed(uint32_t speed, uint32_t is_eager, uint32_t first_slot) {
  instance().settings = {.speed = static_cast<Speed>(speed), .is_eager = is_eager != 0, .first_slot = first_slot};
}

uint32_t twiddle_load(uint32_t board, uint32_t ram_address, uint32_t ram_bytes) {
  std::optional<Elf> elf = Elf::parse(std::exchange(instance().input, {}));
  if (!elf) return code(Refusal::malformed_elf);
  if (board >= BOARDS.size()) return code(Refusal::wrong_architecture);
  const AddressRange extra_ram{.address = ram_address, .bytes = ram_bytes};
  const Refusal refusal = Emulator::check(BOARDS[board], *elf, extra_ram);
  if (refusal == Refusal::none)
    instance().emulator = std::make_unique<Emulator>(BOARDS[board], std::move(*elf), extra_ram, instance().settings);
  return code(refusal);
}

int64_t twiddle_symbol() {
  const auto value = emulator().elf().symbol(input_text());
  return value ? int64_t{*value} : -1;
}

void twiddle_begin_call(uint32_t buffers, uint32_t stack) { emulator().begin_call(buffers, stack); }

void twiddle_add_integer(uint64_t value, uint32_t bytes) {
  emulator().add_integer({.value = value, .bytes = std::clamp(bytes, 1U, 8U)});
}

int64_t twiddle_add_buffer() {
  const uint32_t address = emulator().next_buffer();
  const Refusal refusal = emulator().add_buffer(instance().input);
  return refusal == Refusal::none ? int64_t{address} : -int64_t{code(refusal)};
}

uint32_t twiddle_enter(uint32_t address, uint64_t max_cycles) { return code(emulator().enter(address, max_cycles)); }

uint32_t twiddle_reset(uint64_t max_cycles) { return code(emulator().reset(max_cycles, input_text())); }

uint32_t twiddle_run(uint64_t instructions) { return code(emulator().run().run(instructions)); }

uint32_t twiddle_seek(uint64_t position) { return code(emulator().run().seek(position)); }

uint32_t twiddle_resume(uint32_t was_compiled) { return code(emulator().run().resume(was_compiled != 0)); }

void twiddle_record(uint32_t logs_steps) { emulator().run().record(input_numbers<uint32_t>(), logs_steps != 0); }

void twiddle_watch() { emulator().run().watch(input_numbers<uint32_t>()); }

void twiddle_profile() { emulator().run().profile(input_numbers<double>()); }

const double* twiddle_profile_table(uint32_t table) {
  const Recorder* recorder = emulator().run().recorder();
  if (recorder == nullptr || !recorder->profiler) return nullptr;
  return recorder->profiler->table(static_cast<ProfileTable>(table)).data();
}

const uint64_t* twiddle_status() {
  auto& status = instance().status;
  const auto set = [&](StatusWord word, uint64_t value) { status[code(word)] = value; };
  Run& run = emulator().run();
  const CoreView view = run.view();
  const CoreStatus core = run.status();
  const Progress& progress = *view.progress;
  const auto steps = run.recorder() != nullptr ? run.recorder()->step_log() : std::span<const uint32_t>{};
  const auto probes = run.recorder() != nullptr ? run.recorder()->probe_log() : std::span<const uint32_t>{};
  const Interlude interlude = progress.interlude.position == progress.instructions ? progress.interlude : Interlude{};

  set(StatusWord::instructions, progress.instructions);
  set(StatusWord::cycles, progress.cycles);
  set(StatusWord::pc, progress.pc);
  set(StatusWord::flags, core.flags);
  set(StatusWord::sp, core.sp);
  set(StatusWord::stack_bytes, progress.stack.top - progress.stack.lowest);
  set(StatusWord::previous_pc, progress.previous_pc);
  set(StatusWord::cost_terms, host_address(core.previous_cost->terms.data()));
  set(StatusWord::cost_term_count, core.previous_cost->term_count);
  set(StatusWord::waiting_cycles, interlude.waiting);
  set(StatusWord::exception_cycles, interlude.exception);
  set(StatusWord::console, host_address(run.console().data()));
  set(StatusWord::console_bytes, run.console().size());
  set(StatusWord::exit_code, progress.exit_code);
  set(StatusWord::fault, code(progress.fault.kind));
  set(StatusWord::fault_detail, progress.fault.detail);
  set(StatusWord::step_log, host_address(steps.data()));
  set(StatusWord::step_log_words, steps.size());
  set(StatusWord::probe_log, host_address(probes.data()));
  set(StatusWord::probe_log_words, probes.size());
  set(StatusWord::translation, host_address(run.blocks().translation().data()));
  set(StatusWord::translation_bytes, run.blocks().translation().size());
  set(StatusWord::interpreted, run.blocks().effort().interpreted);
  set(StatusWord::translated, run.blocks().effort().translated);
  set(StatusWord::float_registers, host_address(core.float_registers));
  std::ranges::copy(view.registers, &status[code(StatusWord::registers)]);
  return status.data();
}

const uint8_t* twiddle_read(uint32_t address, uint32_t bytes) {
  return emulator().read({.address = address, .bytes = bytes});
}

uint32_t twiddle_write(uint32_t address) { return emulator().write(address, instance().input) ? 1 : 0; }

void twiddle_set_register(uint32_t number, uint32_t value) { emulator().run().set_register(number, value); }
