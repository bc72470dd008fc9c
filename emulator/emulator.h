// A program loaded on a board, ready to be called or reset any number of times.
#pragma once

#include <memory>
#include <optional>

#include "emulator/core/elf.h"
#include "emulator/core/run.h"

namespace twiddle {

class Emulator {
 public:
  // Why `elf` cannot be loaded on this board, if there is a reason. `extra_ram` is mapped beside the board's.
  static Refusal check(const Board& board, const Elf& elf, AddressRange extra_ram);

  // Only for arguments that `check` accepts.
  Emulator(const Board& board, Elf elf, AddressRange extra_ram, fast::Settings settings);

  const Elf& elf() const { return elf_; }
  Run& run() { return *run_; }
  const Board& board() const { return *board_; }
  Memory& memory() { return memory_; }
  const Call& call() const { return call_; }

  // Puts memory back as it was loaded, and starts an empty list of arguments.
  void begin_call(uint32_t buffers, uint32_t stack);
  void add_integer(Argument argument) { call_.arguments.push_back(argument); }
  uint32_t next_buffer() const { return layout_.next_buffer(); }
  Refusal add_buffer(std::span<const uint8_t> contents);
  Refusal enter(uint32_t address, uint64_t max_cycles);

  // Starts the program as firmware. `awaited` is text that ends the run when printed, or empty.
  Refusal reset(uint64_t max_cycles, std::string_view awaited);

  // These take the guest's data pointers.
  const uint8_t* read(AddressRange range) const;
  bool write(uint32_t address, std::span<const uint8_t> bytes);

 private:
  // Puts memory as it is at the start of a call, or at reset.
  void start_afresh(bool as_firmware);
  CallLayout new_layout(uint32_t buffers, uint32_t stack) const;

  const Board* board_;
  Elf elf_;
  AddressRange extra_ram_;
  fast::Settings settings_;
  bool is_firmware_ = false;
  Memory memory_;
  Memory::Snapshot as_loaded_;
  CallLayout layout_;
  Call call_;
  std::unique_ptr<Run> run_;
};

}  // namespace twiddle
