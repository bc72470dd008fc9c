// A linked program on a machine, and the two commands that run it.
#pragma once

#include "wasm/wamr/elf_file.h"
#include "wasm/wamr/machine.h"

namespace twiddle {

struct Program {
  explicit Program(const Options& options);

  // A global symbol, or else the only local one of that name.
  const ElfFile::Symbol& find(const std::string& name) const;
  // What a C pointer to the symbol holds.
  Integer pointer_to(const std::string& name) const;
  // The names that the program uses but does not define.
  std::vector<std::string> undefined_names() const;

  // Of a machine that has stopped at one.
  Failure fault();
  // What the results of both commands begin with, in JSON and in the table.
  Fields counts();
  Fields count_rows();
  std::string chip() const { return std::string(board.cpu->name) + " (" + board.name + ")"; }

  ElfFile elf;
  const Board& board;
  Machine machine;
};

Report call_command(const Options& options);
Report exec_command(const Options& options);

}  // namespace twiddle
