// Emscripten's libraries call these, and would otherwise import them from the host.

#include <cstddef>

// NOLINTBEGIN(bugprone-reserved-identifier, misc-use-internal-linkage): names and linkage are not ours to choose.
// Emscripten adds only the pages that it needs, but each growth costs a JavaScript host up to a garbage collection.
// Pages that are never touched take no memory.
extern "C" void emscripten_notify_memory_growth(size_t /*memory_index*/) {
  constexpr size_t SPARE_PAGES = 256;
  __builtin_wasm_memory_grow(0, SPARE_PAGES);
}

namespace std::inline __2 {
[[noreturn]] void __libcpp_verbose_abort(const char* /*format*/, ...) noexcept { __builtin_trap(); }
}  // namespace std::inline __2

extern "C" [[noreturn]] void abort() { __builtin_trap(); }
// NOLINTEND(bugprone-reserved-identifier, misc-use-internal-linkage)
