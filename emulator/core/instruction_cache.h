// Decodes each instruction once.
#pragma once

#include <vector>

#include "emulator/core/memory.h"

namespace twiddle {

// An entry remembers the bytes that it came from and is used only while memory still holds them, so neither code
// that changes nor going back in time needs any invalidation.
template <class Decoded>
class InstructionCache {
 public:
  explicit InstructionCache(const Memory& memory) : memory_(&memory), entries_(INITIAL_ENTRIES) {}

  // `decode(first, second)` takes the two halfwords at `address`. Null, with a fault, if they are not mapped.
  template <class Decode>
  const Decoded* at(uint32_t address, Fault& fault, const Decode& decode) {
    const Entry& entry = entry_for(address);
    if (entry.address == address && Memory::word_at(entry.source) == entry.word) [[likely]] {
      return &entry.decoded;
    }
    return fill(address, fault, decode);
  }

 private:
  static constexpr size_t INITIAL_ENTRIES = 1 << 10;
  static constexpr size_t MAX_ENTRIES = 1 << 18;

  struct Entry {
    uint32_t address = 1;  // No instruction starts at an odd address.
    uint32_t word = 0;
    const uint8_t* source = nullptr;
    Decoded decoded;
  };

  Entry& entry_for(uint32_t address) { return entries_[address / 2 & index_mask_]; }

  template <class Decode>
  [[gnu::noinline]] const Decoded* fill(uint32_t address, Fault& fault, const Decode& decode) {
    // Small programs keep a small cache, which is quicker to set up.
    if (++fills_ > entries_.size() && entries_.size() < MAX_ENTRIES) {
      entries_.assign(std::min(8 * entries_.size(), MAX_ENTRIES), Entry{});
      index_mask_ = entries_.size() - 1;
      fills_ = 0;
    }
    if (const uint8_t* source = memory_->find({.address = address, .bytes = 2})) {
      const uint32_t word = Memory::word_at(source);
      const Decoded decoded = decode(word & 0xffff, word >> 16);
      if (memory_->find({.address = address, .bytes = decoded.size}) != nullptr) {
        Entry& entry = entry_for(address);
        entry = {.address = address, .word = word, .source = source, .decoded = decoded};
        return &entry.decoded;
      }
    }
    fault.raise(FaultKind::bad_fetch, address);
    return nullptr;
  }

  const Memory* memory_;
  std::vector<Entry> entries_;
  uint32_t index_mask_ = INITIAL_ENTRIES - 1;
  size_t fills_ = 0;
};

}  // namespace twiddle
