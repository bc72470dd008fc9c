// The guest's address space: a few regions, with cheap snapshots of the writable ones.
#pragma once

#include <array>
#include <cstring>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "emulator/core/board.h"
#include "emulator/core/progress.h"
#include "emulator/core/zeroed_bytes.h"

namespace twiddle {

// Data whose accesses a recording reports.
struct Watchpoint {
  AddressRange range;
  bool on_loads;
  bool on_stores;

  bool operator==(const Watchpoint&) const = default;

  bool is_hit_by(AddressRange access, bool is_store) const {
    return (is_store ? on_stores : on_loads) && access.bytes != 0 && range.overlaps(access);
  }
};

class Memory {
 public:
  static constexpr uint32_t PAGE_BYTES = 4096;
  using Page = std::array<uint8_t, PAGE_BYTES>;
  // Snapshots share the pages that did not change between them. A null page is all zeros.
  using Snapshot = std::vector<std::shared_ptr<const Page>>;

  struct Mapping {
    AddressRange range;
    bool writable;
  };

  // Maps zeros. Mappings that overlap become one, which is writable if either was.
  explicit Memory(std::vector<Mapping> mappings);

  uint32_t load(uint32_t address, unsigned bytes, Fault& fault) const {
    return load_or(address, bytes, [&] {
      fault.raise(FaultKind::bad_read, address);
      return 0U;
    });
  }

  void store(uint32_t address, unsigned bytes, uint32_t value, Fault& fault) {
    store_or(address, bytes, value, fault, [&] { fault.raise(FaultKind::bad_write, address); });
  }

  // These two leave an address that is not mapped to `elsewhere`, so peripherals cost other accesses nothing.
  template <class Elsewhere>
  uint32_t load_or(uint32_t address, unsigned bytes, const Elsewhere& elsewhere) const {
    const uint8_t* source = find({.address = address, .bytes = bytes});
    if (source == nullptr) [[unlikely]] {
      return elsewhere();
    }
    return word_at(source) & ~0U >> (32 - 8 * bytes);
  }

  template <class Elsewhere>
  void store_or(uint32_t address, unsigned bytes, uint32_t value, Fault& fault, const Elsewhere& elsewhere) {
    const Region* region = region_of({.address = address, .bytes = bytes});
    if (region == nullptr || !region->writable) [[unlikely]] {
      return region == nullptr ? elsewhere() : fault.raise(FaultKind::read_only, address);
    }
    const uint32_t offset = region->offset_of(address);
    dirty_[offset / PAGE_BYTES + 1] = dirty_[(offset + bytes - 1) / PAGE_BYTES + 1] = 1;
    note_change({.address = offset, .bytes = bytes});
    // Copies of a constant size become single instructions.
    if (bytes == 4) {
      std::memcpy(&arena_[offset], &value, 4);
    } else if (bytes == 2) {
      std::memcpy(&arena_[offset], &value, 2);
    } else {
      arena_[offset] = value;
    }
  }

  // The bytes of `range`, or null unless all are mapped. The pointer stays valid, and `word_at` may be used on it.
  const uint8_t* find(AddressRange range) const {
    const Region* region = region_of(range);
    return region == nullptr ? nullptr : &arena_[region->offset_of(range.address)];
  }

  static uint32_t word_at(const uint8_t* source) {
    uint32_t word = 0;
    std::memcpy(&word, source, sizeof word);
    return word;
  }

  // The writable region that holds all of `range`, or an empty range.
  AddressRange ram_around(AddressRange range) const;

  // The host's write, which may also fill read-only memory. False unless all the bytes are mapped.
  bool fill(uint32_t address, std::span<const uint8_t> bytes);

  uint32_t writable_bytes() const { return clean_.size() * PAGE_BYTES; }
  Snapshot snapshot();
  void restore(const Snapshot& snapshot);

  // For blocks, which go straight to the bytes and must mark the pages that they write.
  std::vector<Mapping> mappings() const { return {regions_.begin(), regions_.end()}; }
  const uint8_t* arena() const { return arena_.get(); }
  // One for each page of the arena, with a spare one at each end.
  const uint8_t* dirty_marks() const { return dirty_.data(); }

  // For the code that blocks were made of.
  void notice_changes_to(AddressRange range);
  // Since this was last asked.
  bool may_code_have_changed() { return std::exchange(may_code_have_changed_, false); }

 private:
  struct Region : Mapping {
    uint32_t arena_offset = 0;

    uint32_t offset_of(uint32_t address) const { return arena_offset + (address - range.address); }
  };

  const Region* region_of(AddressRange range) const {
    for (const Region& region : regions_) {
      if (region.range.holds(range)) return &region;
    }
    return nullptr;
  }

  void note_change(AddressRange in_arena) {
    if (in_arena.address < code_end_ && in_arena.address + in_arena.bytes > code_start_) {
      may_code_have_changed_ = true;
    }
  }

  std::vector<Region> regions_;  // The writable ones first, here and in the arena.
  ZeroedBytes arena_;
  Snapshot clean_;              // What each writable page held when it was last saved or restored.
  std::vector<uint8_t> dirty_;  // Whether it has been written since.
  uint32_t code_start_ = UINT32_MAX;
  uint32_t code_end_ = 0;
  bool may_code_have_changed_ = false;
};

}  // namespace twiddle
