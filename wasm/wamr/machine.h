// One emulated chip with a program loaded: the C ABI, typed.
#pragma once

#include "wasm/wamr/arguments.h"
#include "wasm/wamr/engine.h"
#include "wasm/wamr/options.h"

namespace twiddle {

class Machine {
 public:
  Machine(const Bytes& elf, const Board& board, const Options& options);

  void begin_call(const Options& options);
  void add_integer(Integer integer);
  // Returns the buffer's address.
  uint32_t add_buffer(const Bytes& contents);
  void enter(uint32_t address, const Options& options);
  void reset(const Options& options);

  // Runs until the function returns, the firmware ends, or either faults.
  Stop finish();

  uint64_t status(StatusWord word, uint32_t offset = 0);
  Bytes read(uint32_t address, uint32_t bytes);
  std::string console();

 private:
  template <class Range>
  void set_input(const Range& bytes);
  void check(uint32_t refusal) const;

  const Board* board_;
  Engine engine_;
};

}  // namespace twiddle
