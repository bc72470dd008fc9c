// Runs a core forwards and backwards. Everything here is the same for every instruction set.
#pragma once

#include <memory>
#include <utility>

#include "emulator/core/call.h"
#include "emulator/core/console.h"
#include "emulator/core/firmware.h"
#include "emulator/core/history.h"
#include "emulator/core/recorder.h"
#include "emulator/fast/runner.h"

namespace twiddle {

// The rest of a core's state, as the host sees it.
struct CoreStatus {
  uint32_t flags;
  uint32_t sp;
  const Cost* previous_cost;
  const uint32_t* float_registers = nullptr;
};

class Run {
 public:
  Run() = default;
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  Run(Run&&) = delete;
  Run& operator=(Run&&) = delete;
  virtual ~Run() = default;

  // Forgets the call. Until the next is entered there are no cycles to spend, so nothing can run.
  virtual void end_call() = 0;
  // Resets the core and puts it at the function's first instruction.
  virtual Refusal enter(const Call& call, uint64_t max_cycles) = 0;
  // Resets the chip. The run is to end when it has printed `awaited`, unless that is empty.
  virtual Refusal reset(const Firmware& firmware, uint64_t max_cycles, std::string_view awaited) = 0;
  virtual Stop run(uint64_t instructions) = 0;
  // Ends any recording.
  virtual Stop seek(uint64_t position) = 0;
  // After `Stop::code_ready`, does the rest of what `run` or `seek` was asked for.
  virtual Stop resume(bool was_compiled) = 0;
  virtual void record(std::span<const uint32_t> probe_words, bool logs_steps) = 0;
  // Adds watchpoints to the recording, if there is one.
  virtual void watch(std::span<const uint32_t> words) = 0;
  // Adds a profiler to the recording, if there is one. It must see every instruction.
  virtual void profile(std::span<const double> request) = 0;

  // After a change by the host, replay cannot reproduce earlier moments, so history starts again.
  virtual void restart_history() = 0;
  // The number after the last register stands for the flags.
  virtual void set_register(uint32_t number, uint32_t value) = 0;

  virtual CoreView view() const = 0;
  virtual CoreStatus status() = 0;
  virtual const Recorder* recorder() const = 0;
  virtual const fast::Runner& blocks() const = 0;
  virtual std::string_view console() const = 0;
};

template <class Core>
class RunOn final : public Run {
 public:
  RunOn(const Board& board, Memory& memory, fast::Settings settings)
      : memory_(&memory),
        core_(board, memory, console_),
        history_(memory.writable_bytes()),
        blocks_(core_.new_guest(), core_.state.progress, memory, settings) {}

  void end_call() override {
    core_.state = {};
    limits_ = {};
    console_.start({});
    stop_recording();
    restart_history();
  }

  Refusal enter(const Call& call, uint64_t max_cycles) override {
    end_call();
    core_.enter(call);
    if (progress().fault) {
      end_call();
      return Refusal::stack_over_data;
    }
    progress().quiet_until = limits_.cycles = max_cycles;
    return Refusal::none;
  }

  Refusal reset(const Firmware& firmware, uint64_t max_cycles, std::string_view awaited) override {
    end_call();
    const Refusal refusal = core_.system.reset(firmware);
    if (refusal != Refusal::none) return refusal;
    progress().is_firmware = true;
    limits_.cycles = max_cycles;
    console_.start(awaited);
    return Refusal::none;
  }

  Stop run(uint64_t instructions) override {
    if (recorder_) recorder_->start_logs();
    end_ = progress().instructions + std::min(instructions, UINT64_MAX - progress().instructions);
    return resume(true);
  }

  Stop resume(bool was_compiled) override {
    if (!was_compiled) blocks_.stop_translating();
    const Stop stop = run_to(end_);
    blocks_.report_counts();
    return stop;
  }

  Stop seek(uint64_t position) override {
    stop_recording();
    return go_to(position);
  }

  void record(std::span<const uint32_t> probe_words, bool logs_steps) override {
    recorder_ = std::make_unique<Recorder>(probe_words, logs_steps, view());
    constrain_blocks();
  }

  void watch(std::span<const uint32_t> words) override {
    if (recorder_) recorder_->watch(words);
    constrain_blocks();
  }

  void profile(std::span<const double> request) override {
    if (recorder_) recorder_->profiler = std::make_unique<Profiler>(request, core_);
    constrain_blocks();
  }

  void restart_history() override {
    progress().fault = {};  // The change may have cured it.
    progress().ask_for_attention();
    history_.restart(progress().instructions);
    blocks_.forget_setback();
  }

  void set_register(uint32_t number, uint32_t value) override {
    core_.set_register(number, value);
    restart_history();
  }

  CoreView view() const override {
    return {.progress = &core_.state.progress,
            .registers = core_.state.registers,
            .memory = memory_,
            .data_space = Core::DATA_SPACE};
  }

  CoreStatus status() override { return core_.status(); }
  const Recorder* recorder() const override { return recorder_.get(); }
  const fast::Runner& blocks() const override { return blocks_; }
  std::string_view console() const override { return console_.text(core_.state.progress); }

  // The checkers step the core themselves.
  Core& core() { return core_; }

  // All that may happen between two instructions. False after a fault, or with the cycle limit passed.
  [[gnu::noinline]] bool attend() {
    if (progress().fault) return false;
    if (const auto wait = core_.system.serve(std::exchange(progress().signal, Signal::none))) idle(*wait);
    if (progress().fault) return false;
    if (progress().console_bytes > limits_.console_bytes) progress().ending = Stop::matched;
    if (progress().ending == Stop::paused) core_.system.take_interrupt();
    progress().quiet_until = std::min(limits_.cycles, std::max<uint64_t>(core_.system.next_event(), 1) - 1);
    return !progress().fault && progress().cycles <= limits_.cycles;
  }

 private:
  using Checkpoint = History<typename Core::State>::Checkpoint;

  // How long interrupts get to show that an endless loop is not the end: about five seconds at 25 MHz.
  static constexpr uint64_t PATIENCE_CYCLES = 1 << 27;

  // Only a look ahead sets the last two.
  struct Limits {
    uint64_t cycles = 0;
    uint64_t idling = NEVER - 1;  // An endless loop ends the run if it would wait beyond this cycle.
    uint32_t console_bytes = UINT32_MAX;
  };

  Progress& progress() { return core_.state.progress; }
  bool is_running() { return progress().ending == Stop::paused && !core_.has_returned(); }

  Stop run_to(uint64_t end) {
    progress().fault = {};  // It will happen again if nothing has changed.
    while (is_running()) {
      if (progress().instructions >= end) return Stop::paused;
      if (blocks_.is_translation_due() && blocks_.translate()) return Stop::code_ready;
      if (progress().instructions == history_.next_due()) history_.add(checkpoint());
      const Stop stop = run_span(std::min(end, history_.next_due()));
      if (stop == Stop::fault) undo_faulting_instruction();
      if (stop != Stop::paused) return stop;
    }
    if (progress().ending != Stop::paused) return progress().ending;
    if (!progress().is_firmware) return Stop::returned;
    progress().fault.raise(FaultKind::bad_fetch, progress().pc);  // Firmware has no caller there.
    return Stop::fault;
  }

  Stop run_span(uint64_t end) {
    Stop stop = Stop::paused;
    const bool may_use_blocks = blocks_.is_allowed() && !(recorder_ && recorder_->logs_steps());
    blocks_.forget_anchor();
    while (stop == Stop::paused && progress().instructions < end && is_running() && !blocks_.is_translation_due()) {
      if (may_use_blocks && prepare_blocks(end)) {
        stop = run_blocks();
        continue;
      }
      const uint64_t start = progress().instructions;
      stop = run_slice(may_use_blocks ? blocks_.step_end() : end, may_use_blocks && blocks_.is_awake());
      blocks_.note_stepped(progress().instructions - start);
      const std::optional<uint64_t> interrupt = std::exchange(doubtful_wait_, std::nullopt);
      if (interrupt && stop != Stop::fault) look_ahead(*interrupt);
    }
    return stop;
  }

  Profiler* profiler() { return recorder_ ? recorder_->profiler.get() : nullptr; }

  void stop_recording() {
    recorder_.reset();
    constrain_blocks();
  }

  void constrain_blocks() {
    if (!recorder_ || recorder_->logs_steps()) return blocks_.require({});
    fast::Constraints constraints{
        .barriers = recorder_->probed_addresses(), .fences = {}, .watchpoints = recorder_->watchpoints()};
    if (profiler() == nullptr) return blocks_.require(std::move(constraints));
    fenced_functions_ = profiler()->function_count();
    constraints.fences = profiler()->function_starts();
    blocks_.require(std::move(constraints), std::bind_front(&Profiler::count, profiler()));
  }

  bool prepare_blocks(uint64_t end) {
    if (profiler() == nullptr) return blocks_.prepare(end, NEVER);
    if (profiler()->function_count() != fenced_functions_) constrain_blocks();
    return blocks_.prepare(end, profiler()->allows_blocks() ? profiler()->last_cycle_for_blocks() : 0);
  }

  Stop run_blocks() {
    if (blocks_.needs_new_anchor()) anchor_ = checkpoint();
    const uint64_t start = progress().instructions;
    // This makes the stack's watch tell how deep these blocks alone have gone.
    const uint32_t lowest_before = std::exchange(progress().stack.lowest, UINT32_MAX);
    if (!blocks_.run(profiler() != nullptr)) {
      replay(anchor_, start);
      return Stop::paused;
    }
    if (profiler() != nullptr) profiler()->note_blocks(core_, progress().stack.lowest);
    progress().stack.lowest = std::min(progress().stack.lowest, lowest_before);
    if (!recorder_) return Stop::paused;
    recorder_->note_arrival();
    return recorder_->is_full() ? Stop::log_full : Stop::paused;
  }

  [[gnu::noinline]] Stop run_slice(uint64_t end, bool yields_to_blocks) {
    for (uint64_t position = progress().instructions; position < end && !core_.has_returned(); position++) {
      const uint64_t cycles_before = progress().cycles;
      RegisterUse use;
      core_.step(use);
      if (progress().fault || progress().cycles > progress().quiet_until) [[unlikely]] {
        if (profiler() != nullptr) profiler()->note_before_interlude(core_);
        if (!attend()) {
          progress().instructions = position;  // Whether or not the step got as far as counting itself.
          return Stop::fault;
        }
        if (progress().ending != Stop::paused || doubtful_wait_) end = position;
      }
      if (recorder_ && !record_step(progress().cycles - cycles_before, use)) return Stop::log_full;
      if (yields_to_blocks && blocks_.is_worth_asking()) break;
    }
    return Stop::paused;
  }

  // False if that fills the logs.
  bool record_step(uint32_t cycles, const RegisterUse& use) {
    recorder_->note_step(cycles, use);
    if (profiler() != nullptr) profiler()->note_step(core_, use);
    return !recorder_->is_full();
  }

  void idle(Wait wait) {
    if (wait.until <= progress().cycles) return;
    if (wait.until == NEVER && !progress().is_firmware) {
      progress().fault.raise(FaultKind::sleep, 0);
    } else if (wait.until == NEVER || (wait.is_endless && wait.until > limits_.idling)) {
      progress().ending = Stop::halted;
    } else if (wait.is_endless && progress().is_firmware && progress().cycles > progress().busy_until) {
      doubtful_wait_ = wait.until;
    } else {
      progress().spend_waiting(wait.until - progress().cycles);
    }
  }

  // An endless loop is the end even with a timer running, unless its interrupts go on to print, exit, fault or run
  // something else. Only running on can tell, so that is done and then undone.
  [[gnu::noinline]] void look_ahead(uint64_t first_interrupt) {
    const Checkpoint before = checkpoint();
    const Limits limits = std::exchange(limits_, {.cycles = first_interrupt + 2 * PATIENCE_CYCLES,
                                                  .idling = first_interrupt + PATIENCE_CYCLES,
                                                  .console_bytes = progress().console_bytes});
    progress().busy_until = NEVER;
    std::unique_ptr<Recorder> recorder = std::move(recorder_);
    run_slice(NEVER, false);
    recorder_ = std::move(recorder);
    const Progress ahead = progress();
    limits_ = limits;
    restore(before);
    progress().busy_until = ahead.cycles;
    if (!ahead.fault && ahead.ending == Stop::halted && ahead.pc == progress().pc) progress().ending = Stop::halted;
  }

  // Replays up to it, so that a fault leaves the state exactly as it was before the instruction.
  [[gnu::noinline]] void undo_faulting_instruction() {
    const uint64_t position = progress().instructions;
    Fault fault = progress().fault;
    fault.raise(FaultKind::cycle_limit, 0);
    replay(*history_.nearest(position), position);
    progress().fault = fault;
  }

  Stop go_to(uint64_t position) {
    const uint64_t now = progress().instructions;
    const Checkpoint* nearest = history_.nearest(position);
    if (nearest != nullptr && (position < now || nearest->state.progress.instructions > now)) restore(*nearest);
    end_ = position;
    return resume(true);
  }

  // What has been recorded once is not recorded again.
  void replay(const Checkpoint& from, uint64_t position) {
    std::unique_ptr<Recorder> recorder = std::move(recorder_);
    restore(from);
    while (progress().instructions < position) {
      blocks_.put_off_translation();
      run_span(position);
    }
    recorder_ = std::move(recorder);
  }

  Checkpoint checkpoint() { return {.state = core_.state, .memory = memory_->snapshot()}; }

  void restore(const Checkpoint& saved) {
    core_.state = saved.state;
    memory_->restore(saved.memory);
  }

  Memory* memory_;
  Console console_;
  Core core_;
  History<typename Core::State> history_;
  fast::Runner blocks_;
  Checkpoint anchor_;
  size_t fenced_functions_ = 0;
  std::unique_ptr<Recorder> recorder_;
  uint64_t end_ = 0;  // The position that the host has asked for.
  Limits limits_;
  std::optional<uint64_t> doubtful_wait_;  // When the next interrupt is due in an endless loop that may be the end.
};

}  // namespace twiddle
