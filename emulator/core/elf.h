// What every host needs from a linked ELF file: its segments and its symbols.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "emulator/core/board.h"

namespace twiddle {

class Elf {
 public:
  struct Segment {
    AddressRange range;     // Where the program sees it.
    uint32_t load_address;  // Where its contents are stored, which for initialised data is in flash.
    std::span<const uint8_t> contents;
    bool writable;
  };

  // Nothing, unless `file` is a whole 32-bit little-endian executable.
  static std::optional<Elf> parse(std::vector<uint8_t> file);

  // The spans point into the file's bytes, which survive a move but not a copy.
  Elf(Elf&&) = default;
  Elf& operator=(Elf&&) = default;
  Elf(const Elf&) = delete;
  Elf& operator=(const Elf&) = delete;
  ~Elf() = default;

  bool is_for(InstructionSet instruction_set) const;
  std::span<const Segment> segments() const { return segments_; }

  // A global definition wins over a local one.
  std::optional<uint32_t> symbol(std::string_view name) const;

 private:
  explicit Elf(std::vector<uint8_t> file) : file_(std::move(file)) {}

  std::optional<std::span<const uint8_t>> slice(uint64_t offset, uint64_t bytes) const;
  bool read_segments();
  bool read_symbol_table();

  std::vector<uint8_t> file_;
  std::vector<Segment> segments_;
  std::span<const uint8_t> symbols_;
  std::span<const uint8_t> names_;
};

}  // namespace twiddle
