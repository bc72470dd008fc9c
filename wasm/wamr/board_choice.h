// Settles the board from what the user asks for and what the file says, as library/loader/choose-board.ts does.
#pragma once

#include "wasm/wamr/elf_file.h"
#include "wasm/wamr/options.h"

namespace twiddle {

const Board& choose_board(const ElfFile& elf, const Options& options);

}  // namespace twiddle
