#include "wasm/wamr/engine.h"

#include <wasm_export.h>

#include <array>
#include <string>

#include "wasm/wamr/report.h"

// From module.cpp.
extern "C" uint8_t twiddle_module_start[], twiddle_module_end[];  // NOLINT(modernize-avoid-c-arrays)

// The JIT compiles a function when it is first called. It also starts threads that compile all the others, mostly in
// vain, and has no setting against that. So the linker sends it here for them. They are never joined.
// NOLINTNEXTLINE(bugprone-reserved-identifier, misc-use-internal-linkage)
extern "C" int __wrap_os_thread_create(void* /*thread*/, void* /*start*/, void* /*argument*/, unsigned /*stack*/) {
  return 0;
}

namespace twiddle {
namespace {

constexpr uint32_t WASM_STACK_BYTES = 1 << 20;
// WAMR clears this room at the start. All the functions together take less than half of it.
constexpr uint32_t CODE_BYTES_PER_MODULE_BYTE = 8;

void require(bool holds, const char* reason) {
  if (!holds) throw Failure{.kind = "runtime", .message = std::string("WAMR failed: ") + reason};
}

}  // namespace

Engine::Engine(bool interprets) {
  const auto size = static_cast<uint32_t>(&twiddle_module_end[0] - &twiddle_module_start[0]);
  RuntimeInitArgs settings{};
  settings.fast_jit_code_cache_size = CODE_BYTES_PER_MODULE_BYTE * size;
  settings.mem_alloc_type = Alloc_With_System_Allocator;
  settings.running_mode =
      !interprets && wasm_runtime_is_running_mode_supported(Mode_Fast_JIT) ? Mode_Fast_JIT : Mode_Interp;
  require(wasm_runtime_full_init(&settings), "it could not start");
  // It would log to standard output.
  wasm_runtime_set_log_level(WASM_LOG_LEVEL_FATAL);

  std::array<char, 256> error{};
  wasm_module_t module = wasm_runtime_load(twiddle_module_start, size, error.data(), error.size());
  require(module != nullptr, error.data());
  instance_ = wasm_runtime_instantiate(module, WASM_STACK_BYTES, 0, error.data(), error.size());
  require(instance_ != nullptr, error.data());
  environment_ = wasm_runtime_create_exec_env(instance_, WASM_STACK_BYTES);
  require(environment_ != nullptr, "it is out of memory");
  call("_initialize");
}

void Engine::invoke(const char* name, uint32_t cell_count, uint32_t* cells) {
  wasm_function_inst_t function = wasm_runtime_lookup_function(instance_, name);
  require(function != nullptr, "the module lacks a function of the ABI");
  const bool has_returned = wasm_runtime_call_wasm(environment_, function, cell_count, cells);
  require(has_returned, wasm_runtime_get_exception(instance_));
}

std::span<uint8_t> Engine::memory(uint32_t pointer, uint32_t bytes) {
  require(wasm_runtime_validate_app_addr(instance_, pointer, bytes), "the module pointed outside its memory");
  return {static_cast<uint8_t*>(wasm_runtime_addr_app_to_native(instance_, pointer)), bytes};
}

}  // namespace twiddle
