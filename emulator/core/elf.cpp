#include "emulator/core/elf.h"

#include <elf.h>

#include <algorithm>
#include <cstring>

namespace twiddle {
namespace {

constexpr size_t MAX_SEGMENTS = 256;

// Tables in a file need not be aligned, so their entries are copied out.
template <class Entry>
Entry entry_at(std::span<const uint8_t> table, size_t index) {
  Entry entry{};
  std::memcpy(&entry, &table[index * sizeof entry], sizeof entry);
  return entry;
}

bool fits_address_space(uint32_t address, uint32_t bytes) { return uint64_t{address} + bytes <= UINT32_MAX; }

}  // namespace

std::optional<Elf> Elf::parse(std::vector<uint8_t> file) {
  if (file.size() < sizeof(Elf32_Ehdr)) return std::nullopt;
  const auto header = entry_at<Elf32_Ehdr>(file, 0);
  const bool is_ours = std::memcmp(file.data(), ELFMAG, SELFMAG) == 0 && header.e_ident[EI_CLASS] == ELFCLASS32 &&
                       header.e_ident[EI_DATA] == ELFDATA2LSB && header.e_type == ET_EXEC;
  Elf elf(std::move(file));
  if (!is_ours || !elf.read_segments() || !elf.read_symbol_table()) return std::nullopt;
  return elf;
}

bool Elf::is_for(InstructionSet instruction_set) const {
  return entry_at<Elf32_Ehdr>(file_, 0).e_machine == (instruction_set == InstructionSet::avr ? EM_AVR : EM_ARM);
}

std::optional<std::span<const uint8_t>> Elf::slice(uint64_t offset, uint64_t bytes) const {
  if (offset + bytes > file_.size()) return std::nullopt;
  return std::span(file_).subspan(offset, bytes);
}

bool Elf::read_segments() {
  const auto header = entry_at<Elf32_Ehdr>(file_, 0);
  const auto table = slice(header.e_phoff, uint64_t{header.e_phnum} * sizeof(Elf32_Phdr));
  if (!table || header.e_phnum > MAX_SEGMENTS) return false;
  for (size_t index = 0; index < header.e_phnum; index++) {
    const auto segment = entry_at<Elf32_Phdr>(*table, index);
    if (segment.p_type != PT_LOAD || segment.p_memsz == 0) continue;
    const auto contents = slice(segment.p_filesz == 0 ? 0 : segment.p_offset, segment.p_filesz);
    if (!contents || segment.p_filesz > segment.p_memsz || !fits_address_space(segment.p_vaddr, segment.p_memsz) ||
        !fits_address_space(segment.p_paddr, segment.p_filesz)) {
      return false;
    }
    segments_.push_back({.range = {.address = segment.p_vaddr, .bytes = segment.p_memsz},
                         .load_address = segment.p_paddr,
                         .contents = *contents,
                         .writable = (segment.p_flags & PF_W) != 0});
  }
  return true;
}

bool Elf::read_symbol_table() {
  const auto header = entry_at<Elf32_Ehdr>(file_, 0);
  const auto table = slice(header.e_shoff, uint64_t{header.e_shnum} * sizeof(Elf32_Shdr));
  if (!table) return false;
  for (size_t index = 0; index < header.e_shnum; index++) {
    const auto section = entry_at<Elf32_Shdr>(*table, index);
    if (section.sh_type != SHT_SYMTAB) continue;
    if (section.sh_link >= header.e_shnum) return false;
    const auto strings = entry_at<Elf32_Shdr>(*table, section.sh_link);
    const auto symbols = slice(section.sh_offset, section.sh_size);
    const auto names = slice(strings.sh_offset, strings.sh_size);
    if (!symbols || !names) return false;
    symbols_ = *symbols;
    names_ = *names;
  }
  return true;
}

std::optional<uint32_t> Elf::symbol(std::string_view name) const {
  std::optional<uint32_t> local;
  for (size_t index = 0; index < symbols_.size() / sizeof(Elf32_Sym); index++) {
    const auto symbol = entry_at<Elf32_Sym>(symbols_, index);
    if (symbol.st_shndx == SHN_UNDEF || uint64_t{symbol.st_name} + name.size() >= names_.size()) continue;
    if (ELF32_ST_TYPE(symbol.st_info) == STT_FILE || ELF32_ST_TYPE(symbol.st_info) == STT_SECTION) continue;
    const auto stored = names_.subspan(symbol.st_name);
    if (stored[name.size()] != 0 || std::memcmp(stored.data(), name.data(), name.size()) != 0) continue;
    if (ELF32_ST_BIND(symbol.st_info) != STB_LOCAL) return symbol.st_value;
    if (!local) local = symbol.st_value;
  }
  return local;
}

}  // namespace twiddle
