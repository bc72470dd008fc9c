// Logs of a run for the host: a record for each instruction, and the values that probes read.
// wasm/abi/twiddle.h gives the formats.
#pragma once

#include <bitset>
#include <memory>
#include <span>
#include <vector>

#include "emulator/core/memory.h"
#include "emulator/core/profiler.h"

namespace twiddle {

// What a probe can see of a core.
struct CoreView {
  const Progress* progress;
  std::span<const uint32_t> registers;
  const Memory* memory;
  uint32_t data_space;  // Added to a pointer to give its address in `memory`.
};

class Recorder {
 public:
  // Probes are numbered in the order given. Those of one address fire in that order too.
  Recorder(std::span<const uint32_t> probe_words, bool logs_steps, CoreView core);

  // They are numbered after the probes.
  void watch(std::span<const uint32_t> words);

  // Empties the logs. Their positions and cycles count from here.
  void start_logs();

  void note_step(uint32_t cycles, RegisterUse use) {
    if (logs_steps_) {
      step_log_.insert(step_log_.end(), {core_.progress->previous_pc, cycles, use.reads, use.writes, use.lowest_address,
                                         use.loaded_bytes | use.stored_bytes << 16});
    }
    if (!watchpoints_.empty() && use.loaded_bytes + use.stored_bytes != 0) fire_watchpoints(use);
    note_arrival();
  }

  // The run has come to this instruction, by a step or at the end of a block.
  void note_arrival() {
    if (may_be_probed_[core_.progress->pc / 2 % FILTER_BITS]) fire_probes();
  }

  bool logs_steps() const { return logs_steps_; }
  // In order, each once.
  std::vector<uint32_t> probed_addresses() const;

  const std::vector<Watchpoint>& watchpoints() const { return watchpoints_; }

  bool is_full() const {
    return step_log_.size() + probe_log_.size() >= MAX_LOG_WORDS || core_.progress->cycles - first_cycle_ > INT32_MAX;
  }

  std::span<const uint32_t> step_log() const { return step_log_; }
  std::span<const uint32_t> probe_log() const { return probe_log_; }

  std::unique_ptr<Profiler> profiler;

 private:
  static constexpr size_t MAX_LOG_WORDS = 1 << 18;
  static constexpr size_t FILTER_BITS = 1 << 16;

  struct Place {
    uint8_t low_register;
    uint8_t high_register;
    uint8_t memory_bytes;
    uint32_t offset;
  };

  struct Probe {
    uint32_t number;
    uint32_t address;
    bool above_label;
    std::vector<Place> places;
  };

  void begin_record(uint32_t number);
  void fire_probes();
  void fire_watchpoints(const RegisterUse& use);
  uint32_t read(const Place& place, Fault& fault) const;

  CoreView core_;
  bool logs_steps_;
  bool has_started_ = false;
  std::vector<Probe> probes_;            // By address.
  std::vector<Watchpoint> watchpoints_;  // At their addresses in `memory`.
  std::bitset<FILTER_BITS> may_be_probed_;
  uint64_t first_position_ = 0;
  uint64_t first_cycle_ = 0;
  std::vector<uint32_t> step_log_;
  std::vector<uint32_t> probe_log_;
};

}  // namespace twiddle
