#include "emulator/core/memory.h"

#include <algorithm>

namespace twiddle {
namespace {

// Mappings that touch are joined too if they are alike, so that an access may straddle them.
std::vector<Memory::Mapping> joined(std::vector<Memory::Mapping> mappings) {
  std::vector<Memory::Mapping> result;
  while (!mappings.empty()) {
    const auto lowest = std::ranges::min_element(mappings, {}, [](const auto& each) { return each.range.address; });
    const Memory::Mapping next = *lowest;
    mappings.erase(lowest);
    if (next.range.bytes == 0) continue;
    Memory::Mapping* last = result.empty() ? nullptr : &result.back();
    const bool continues =
        last != nullptr && last->range.end() == next.range.address && last->writable == next.writable;
    if (continues || (last != nullptr && last->range.overlaps(next.range))) {
      last->range.bytes = std::max(last->range.end(), next.range.end()) - last->range.address;
      last->writable |= next.writable;
    } else {
      result.push_back(next);
    }
  }
  return result;
}

}  // namespace

Memory::Memory(std::vector<Mapping> mappings) {
  mappings = joined(std::move(mappings));
  uint32_t arena_bytes = 0;
  const auto place_all = [&](bool writable) {
    for (const Mapping& mapping : mappings) {
      if (mapping.writable != writable) continue;
      regions_.push_back({mapping, arena_bytes});
      arena_bytes += (mapping.range.bytes + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
    }
  };
  place_all(true);
  clean_.resize(arena_bytes / PAGE_BYTES);
  place_all(false);
  dirty_.resize(arena_bytes / PAGE_BYTES + 2);
  arena_ = zeroed_bytes(arena_bytes + sizeof(uint32_t));  // So that a whole word can be read at the last byte.
}

AddressRange Memory::ram_around(AddressRange range) const {
  const Region* region = region_of(range);
  return region != nullptr && region->writable ? region->range : AddressRange{};
}

bool Memory::fill(uint32_t address, std::span<const uint8_t> bytes) {
  if (bytes.empty()) return true;
  const Region* region = region_of({.address = address, .bytes = static_cast<uint32_t>(bytes.size())});
  if (region == nullptr) return false;
  const uint32_t offset = region->offset_of(address);
  std::ranges::copy(bytes, &arena_[offset]);
  std::fill(&dirty_[offset / PAGE_BYTES + 1], &dirty_[(offset + bytes.size() - 1) / PAGE_BYTES + 2], 1);
  note_change({.address = offset, .bytes = static_cast<uint32_t>(bytes.size())});
  return true;
}

void Memory::notice_changes_to(AddressRange range) {
  const Region* region = region_of(range);
  if (region == nullptr || !region->writable) return;
  code_start_ = std::min(code_start_, region->offset_of(range.address));
  code_end_ = std::max(code_end_, region->offset_of(range.address) + range.bytes);
}

Memory::Snapshot Memory::snapshot() {
  for (size_t page = 0; page < clean_.size(); page++) {
    if (dirty_[page + 1] == 0) continue;
    auto copy = std::make_shared_for_overwrite<Page>();
    std::copy_n(&arena_[page * PAGE_BYTES], PAGE_BYTES, copy->begin());
    clean_[page] = std::move(copy);
    dirty_[page + 1] = 0;
  }
  return clean_;
}

void Memory::restore(const Snapshot& snapshot) {
  for (size_t page = 0; page < clean_.size(); page++) {
    if (dirty_[page + 1] == 0 && clean_[page] == snapshot[page]) continue;
    if (snapshot[page]) {
      std::ranges::copy(*snapshot[page], &arena_[page * PAGE_BYTES]);
    } else {
      std::fill_n(&arena_[page * PAGE_BYTES], PAGE_BYTES, 0);
    }
    note_change({.address = static_cast<uint32_t>(page * PAGE_BYTES), .bytes = PAGE_BYTES});
    clean_[page] = snapshot[page];
    dirty_[page + 1] = 0;
  }
}

}  // namespace twiddle
