// What the host itself needs of an ELF file: its symbols, and what it says of its chip. The module loads the segments.
#pragma once

#include <elf.h>

#include <cstring>
#include <span>
#include <string_view>

#include "wasm/wamr/files.h"

namespace twiddle {

// Reads a part of a file from front to back, and refuses the file if the part ends too soon.
class ByteReader {
 public:
  ByteReader(std::span<const uint8_t> bytes, const std::string& path) : bytes_(bytes), path_(&path) {}

  bool at_end() const { return bytes_.empty(); }
  ByteReader take(uint64_t count);
  ByteReader from(uint64_t offset) const;
  std::string_view string();
  uint32_t leb128();

  template <class Value>
  Value read() {
    Value value{};
    std::memcpy(&value, take(sizeof value).bytes_.data(), sizeof value);
    return value;
  }

 private:
  std::span<const uint8_t> bytes_;
  const std::string* path_;
};

class ElfFile {
 public:
  struct Symbol {
    std::string_view name;
    uint32_t address;  // Without the Thumb bit.
    uint32_t size;
    bool is_local;
    bool is_function;
    bool is_code;  // Handwritten functions often have no type, and then their section tells.
  };

  // Refuses anything but a linked file for Arm or AVR.
  explicit ElfFile(std::string path);

  // Names point into the file's bytes.
  ElfFile(const ElfFile&) = delete;
  ElfFile& operator=(const ElfFile&) = delete;

  const std::string& path() const { return path_; }
  const Bytes& bytes() const { return bytes_; }
  bool is_avr() const { return header_.e_machine == EM_AVR; }
  uint32_t flags() const { return header_.e_flags; }
  // The defined ones, without those that stand for files and sections.
  std::span<const Symbol> symbols() const { return symbols_; }

  std::optional<ByteReader> section(std::string_view name) const;
  bool has_contents_at(uint32_t load_address) const;

 private:
  ByteReader whole() const { return {bytes_, path_}; }
  ByteReader contents(const Elf32_Shdr& section) const;
  const Elf32_Shdr& section_at(size_t index) const;
  void read_header();
  void read_symbols(const Elf32_Shdr& table);

  std::string path_;
  Bytes bytes_;
  Elf32_Ehdr header_{};
  std::vector<Elf32_Shdr> sections_;
  std::vector<Symbol> symbols_;
};

}  // namespace twiddle
