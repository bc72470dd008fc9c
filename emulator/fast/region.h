// Blocks that often follow each other, to be translated as one function.
#pragma once

#include "emulator/fast/cache.h"
#include "emulator/fast/wasm_writer.h"

namespace twiddle::fast {

struct Region {
  // A way from one member straight to another.
  struct Edge {
    bool has_jumped;
    uint32_t to;
  };

  struct Member {
    CachedBlock* cached;
    std::vector<Edge> edges;  // For a computed target, the likeliest first.
  };

  std::vector<Member> members;  // In an order in which most edges lead forwards.
  int32_t length = 0;           // In instructions.

  // Gathers blocks that have run at least `min_runs` times, starting from `seed`.
  static Region around(CachedBlock& seed, Cache& cache, uint32_t min_runs);

  // The body of a RegionCode, which leaves the next address in `pc`.
  WasmWriter translate(const uint32_t& pc, Cache& cache) const;
};

}  // namespace twiddle::fast
