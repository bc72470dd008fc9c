// Emscripten's libraries call these, and would otherwise import them from the host.

#include <cstddef>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are not ours to choose.
extern "C" void emscripten_notify_memory_growth(size_t /*memory_index*/) {}

namespace std {
inline namespace __2 {
[[noreturn]] void __libcpp_verbose_abort(const char* /*format*/, ...) noexcept { __builtin_trap(); }
}  // namespace __2
}  // namespace std

extern "C" [[noreturn]] void abort() { __builtin_trap(); }
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
