// The emulator's module under WAMR. This is the only code that knows the runtime.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>

struct WASMModuleInstanceCommon;
struct WASMExecEnv;

namespace twiddle {

// One for each process, which frees it by ending.
class Engine {
 public:
  // With the fast JIT, if this build has it and `interprets` is false.
  explicit Engine(bool interprets);

  // Calls one of the functions of wasm/abi/twiddle.h. Each argument must have the width that it has there.
  template <class Result = uint32_t, std::unsigned_integral... Arguments>
  Result call(const char* name, Arguments... arguments) {
    // WAMR passes values in 32-bit cells, and returns the result in the first of them.
    std::array<uint32_t, 2 * sizeof...(arguments) + 2> cells{};
    uint32_t count = 0;
    [[maybe_unused]] const auto add = [&](auto argument) {
      for (unsigned shift = 0; shift < 8 * sizeof argument; shift += 32) cells[count++] = argument >> shift;
    };
    (add(arguments), ...);
    invoke(name, count, cells.data());
    return static_cast<Result>(uint64_t{cells[1]} << 32 | cells[0]);
  }

  // A part of the module's memory. It holds until the next call.
  std::span<uint8_t> memory(uint32_t pointer, uint32_t bytes);

 private:
  void invoke(const char* name, uint32_t cell_count, uint32_t* cells);

  WASMModuleInstanceCommon* instance_;
  WASMExecEnv* environment_;
};

}  // namespace twiddle
