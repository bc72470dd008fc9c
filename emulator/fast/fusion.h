// Joins nodes that often come together, since each step costs the interpreter more to reach than to do.
#pragma once

#include "emulator/fast/block.h"

namespace twiddle::fast {

// Each keeps its place. Those that have been absorbed become unused constants.
std::vector<Node> fused_nodes(const Block& block);

}  // namespace twiddle::fast
