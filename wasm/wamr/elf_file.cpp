#include "wasm/wamr/elf_file.h"

#include <algorithm>

namespace twiddle {
namespace {

[[noreturn]] void refuse_corrupt(const std::string& path) {
  refuse_file(path, "is truncated or corrupt; build or copy it again", "elf");
}

}  // namespace

ByteReader ByteReader::take(uint64_t count) {
  if (count > bytes_.size()) refuse_corrupt(*path_);
  return {std::exchange(bytes_, bytes_.subspan(count)).first(count), *path_};
}

ByteReader ByteReader::from(uint64_t offset) const {
  ByteReader rest = *this;
  rest.take(offset);
  return rest;
}

std::string_view ByteReader::string() {
  const size_t length = std::ranges::find(bytes_, 0) - bytes_.begin();
  return {reinterpret_cast<const char*>(take(length + 1).bytes_.data()), length};
}

uint32_t ByteReader::leb128() {
  uint32_t value = 0;
  for (uint32_t weight = 1;; weight <<= 7) {
    const auto byte = read<uint8_t>();
    value += (byte & 0x7f) * weight;
    if (byte < 0x80) return value;
  }
}

ElfFile::ElfFile(std::string path) : path_(std::move(path)), bytes_(read_file(path_)) {
  read_header();
  ByteReader table = whole().from(header_.e_shoff);
  while (sections_.size() < header_.e_shnum) sections_.push_back(table.read<Elf32_Shdr>());
  const auto symbols = std::ranges::find(sections_, SHT_SYMTAB, &Elf32_Shdr::sh_type);
  if (symbols != sections_.end()) read_symbols(*symbols);
}

void ElfFile::read_header() {
  const std::string advice = ", and this host runs only linked ones. Make one with twiddle-lab assemble, or with GCC";
  if (bytes_.size() < SELFMAG || std::memcmp(bytes_.data(), ELFMAG, SELFMAG) != 0) {
    refuse_file(path_, "is not an ELF file" + advice);
  }
  header_ = whole().read<Elf32_Ehdr>();
  const bool is_32_bit = header_.e_ident[EI_CLASS] == ELFCLASS32 && header_.e_ident[EI_DATA] == ELFDATA2LSB;
  if (!is_32_bit || (header_.e_machine != EM_ARM && !is_avr())) {
    refuse_file(path_, "is for another machine; build it for Cortex-M or AVR, with arm-none-eabi-gcc or avr-gcc",
                "elf");
  }
  if (header_.e_type == ET_REL) refuse_file(path_, "is an object file" + advice);
  if (header_.e_type != ET_EXEC) refuse_file(path_, "is not an executable; link it without -shared or -pie", "elf");
}

void ElfFile::read_symbols(const Elf32_Shdr& table) {
  const ByteReader names = contents(section_at(table.sh_link));
  for (ByteReader entries = contents(table); !entries.at_end();) {
    const auto entry = entries.read<Elf32_Sym>();
    const unsigned type = ELF32_ST_TYPE(entry.st_info);
    if (type == STT_FILE || type == STT_SECTION || entry.st_shndx == SHN_UNDEF || entry.st_shndx == SHN_COMMON)
      continue;
    const bool is_function = type == STT_FUNC;
    const uint32_t flags = entry.st_shndx == SHN_ABS ? SHF_ALLOC : section_at(entry.st_shndx).sh_flags;
    const bool is_untyped_code = type == STT_NOTYPE && (flags & SHF_EXECINSTR) != 0;
    symbols_.push_back({.name = names.from(entry.st_name).string(),
                        .address = is_function && !is_avr() ? entry.st_value & ~1U : entry.st_value,
                        .size = entry.st_size,
                        .is_local = ELF32_ST_BIND(entry.st_info) == STB_LOCAL,
                        .is_function = is_function,
                        .is_code = (flags & SHF_ALLOC) != 0 && (is_function || is_untyped_code)});
  }
}

const Elf32_Shdr& ElfFile::section_at(size_t index) const {
  if (index >= sections_.size()) refuse_corrupt(path_);
  return sections_[index];
}

ByteReader ElfFile::contents(const Elf32_Shdr& section) const {
  return whole().from(section.sh_offset).take(section.sh_size);
}

std::optional<ByteReader> ElfFile::section(std::string_view name) const {
  if (header_.e_shstrndx == SHN_UNDEF) return std::nullopt;
  const ByteReader names = contents(section_at(header_.e_shstrndx));
  for (const Elf32_Shdr& each : sections_) {
    if (names.from(each.sh_name).string() == name) return contents(each);
  }
  return std::nullopt;
}

bool ElfFile::has_contents_at(uint32_t load_address) const {
  ByteReader table = whole().from(header_.e_phoff);
  for (size_t index = 0; index < header_.e_phnum; index++) {
    const auto segment = table.read<Elf32_Phdr>();
    if (segment.p_type == PT_LOAD && segment.p_paddr == load_address && segment.p_filesz > 0) return true;
  }
  return false;
}

}  // namespace twiddle
