// Zeros for the guest's memory. A board may have megabytes that a program never uses, and clearing them would make the
// host supply every page.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>

namespace twiddle {

using ZeroedBytes = std::unique_ptr<uint8_t[]>;  // NOLINT(modernize-avoid-c-arrays)

// WebAssembly's memory starts as zeros, so only what the heap has used before needs clearing.
inline ZeroedBytes zeroed_bytes(uint32_t count) {
  // The allocator keeps a few words of its own at the start of what it adds to the heap.
  constexpr uintptr_t MARGIN_BYTES = 4096;
  const uintptr_t untouched = std::bit_cast<uintptr_t>(sbrk(0)) + MARGIN_BYTES;
  ZeroedBytes bytes(new uint8_t[count]);
  const auto start = std::bit_cast<uintptr_t>(bytes.get());
  std::fill_n(bytes.get(), std::clamp(untouched, start, start + count) - start, 0);
  return bytes;
}

}  // namespace twiddle
