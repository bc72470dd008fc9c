// Runs a core forwards and backwards. Everything here is the same for every instruction set.
#pragma once

#include <memory>

#include "emulator/core/call.h"
#include "emulator/core/history.h"
#include "emulator/core/recorder.h"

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
  virtual Stop run(uint64_t instructions) = 0;
  // Ends any recording.
  virtual Stop seek(uint64_t position) = 0;
  virtual void record(std::span<const uint32_t> probe_words, bool logs_steps) = 0;

  // After a change by the host, replay cannot reproduce earlier moments, so history starts again.
  virtual void restart_history() = 0;
  // The number after the last register stands for the flags.
  virtual void set_register(uint32_t number, uint32_t value) = 0;

  virtual CoreView view() const = 0;
  virtual CoreStatus status() const = 0;
  virtual const Recorder* recorder() const = 0;
};

template <class Core>
class RunOn final : public Run {
 public:
  RunOn(const Board& board, Memory& memory)
      : memory_(&memory), core_(board, memory), history_(memory.writable_bytes()) {}

  void end_call() override {
    core_.state = {};
    max_cycles_ = 0;
    recorder_.reset();
    restart_history();
  }

  Refusal enter(const Call& call, uint64_t max_cycles) override {
    end_call();
    core_.enter(call);
    if (progress().fault) {
      end_call();
      return Refusal::stack_over_data;
    }
    max_cycles_ = max_cycles;
    return Refusal::none;
  }

  Stop run(uint64_t instructions) override {
    if (recorder_) recorder_->start_logs();
    const uint64_t end = progress().instructions + std::min(instructions, UINT64_MAX - progress().instructions);
    return recorder_ ? run_to<true>(end) : run_to<false>(end);
  }

  Stop seek(uint64_t position) override {
    recorder_.reset();
    return replay_to(position);
  }

  void record(std::span<const uint32_t> probe_words, bool logs_steps) override {
    recorder_ = std::make_unique<Recorder>(probe_words, logs_steps, view());
  }

  void restart_history() override {
    progress().fault = {};  // The change may have cured it.
    history_.restart(progress().instructions);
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

  CoreStatus status() const override { return core_.status(); }
  const Recorder* recorder() const override { return recorder_.get(); }

 private:
  Progress& progress() { return core_.state.progress; }

  template <bool RECORDS>
  Stop run_to(uint64_t end) {
    progress().fault = {};  // It will happen again if nothing has changed.
    while (!core_.has_returned()) {
      if (progress().instructions >= end) return Stop::paused;
      if (progress().instructions == history_.next_due()) {
        history_.add({.state = core_.state, .memory = memory_->snapshot()});
      }
      const Stop stop = run_slice<RECORDS>(std::min(end, history_.next_due()));
      if (stop == Stop::fault) undo_faulting_instruction();
      if (stop != Stop::paused) return stop;
    }
    return Stop::returned;
  }

  template <bool RECORDS>
  Stop run_slice(uint64_t end) {
    for (uint64_t position = progress().instructions; position < end && !core_.has_returned(); position++) {
      const uint64_t cycles_before = progress().cycles;
      std::conditional_t<RECORDS, RegisterUse, IgnoredUse> use;
      core_.step(use);
      if (progress().fault || progress().cycles > max_cycles_) [[unlikely]] {
        progress().instructions = position;  // Whether or not the step got as far as counting itself.
        return Stop::fault;
      }
      if constexpr (RECORDS) {
        recorder_->note_step(progress().cycles - cycles_before, use);
        if (recorder_->is_full()) return Stop::log_full;
      }
    }
    return Stop::paused;
  }

  // Replays up to it, so that a fault leaves the state exactly as it was before the instruction.
  [[gnu::noinline]] void undo_faulting_instruction() {
    const uint64_t position = progress().instructions;
    Fault fault = progress().fault;
    fault.raise(FaultKind::cycle_limit, 0);
    restore(*history_.nearest(position));
    run_slice<false>(position);
    progress().fault = fault;
  }

  Stop replay_to(uint64_t position) {
    const uint64_t now = progress().instructions;
    const auto* checkpoint = history_.nearest(position);
    if (checkpoint != nullptr && (position < now || checkpoint->state.progress.instructions > now))
      restore(*checkpoint);
    return run_to<false>(position);
  }

  void restore(const typename History<typename Core::State>::Checkpoint& checkpoint) {
    core_.state = checkpoint.state;
    memory_->restore(checkpoint.memory);
  }

  Memory* memory_;
  Core core_;
  History<typename Core::State> history_;
  std::unique_ptr<Recorder> recorder_;
  uint64_t max_cycles_ = 0;
};

}  // namespace twiddle
