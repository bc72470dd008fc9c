// Runs a block without compiling anything: its nodes become a list of steps, each with pointers to its operands.
#pragma once

#include "emulator/fast/block.h"

namespace twiddle::fast {

class Interpreter {
 public:
  explicit Interpreter(const Block& block);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  Interpreter(Interpreter&&) = delete;
  Interpreter& operator=(Interpreter&&) = delete;
  ~Interpreter() = default;

  // All but the setting of flags. False if a guard fails.
  bool run() const { return run_from(steps_.data()); }
  // May be left out if the next block replaces them.
  void set_flags() const { run_from(flag_steps_); }

  // These hold after a run.
  bool has_jumped() const { return *condition_ != 0; }
  uint32_t target() const { return *target_; }
  uint32_t signature() const { return *signature_; }

 private:
  struct Step {
    Op op;
    uint32_t* result;
    const uint32_t* a;
    const uint32_t* b;
    union {
      const uint32_t* c;
      uint32_t immediate;
    };
    uint32_t* high_result = nullptr;
  };

  void add_step(const Node& node, Step step);
  static bool run_from(const Step* step);

  std::vector<uint32_t> values_;  // A place for each node.
  std::vector<Step> steps_;
  const Step* flag_steps_;
  const uint32_t* condition_;
  const uint32_t* target_;
  const uint32_t* signature_;
};

}  // namespace twiddle::fast
