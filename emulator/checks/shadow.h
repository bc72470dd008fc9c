// What the checkers know about each byte of the guest's data. Addresses are the guest's pointers.
#pragma once

#include <array>
#include <cstring>
#include <map>

#include "emulator/checks/plan.h"
#include "emulator/checks/trail.h"

namespace twiddle::checks {

class Shadow {
 public:
  static constexpr uint32_t PAGE_BYTES = 1024;

  struct Page {
    using Bytes = std::array<uint8_t, PAGE_BYTES>;

    Bytes secret{};
    Bytes undefined{};
    Bytes forbidden{};
    // These two are empty until they are needed. A number's wrap is kept at its top byte.
    std::vector<Wrap> wraps;
    std::vector<Lineage> lineages;

    // For 1 to 4 bytes that lie in this page.
    static uint32_t get(const Bytes& mask, uint32_t offset, unsigned bytes) {
      uint32_t word = 0;
      for (unsigned byte = 0; byte < bytes; byte++) word |= uint32_t{mask[offset + byte]} << 8 * byte;
      return word;
    }

    static void put(Bytes& mask, uint32_t offset, unsigned bytes, uint32_t word) {
      for (unsigned byte = 0; byte < bytes; byte++) mask[offset + byte] = word >> 8 * byte;
    }

    Marks marks(uint32_t offset, unsigned bytes) const {
      return Marks{get(undefined, offset, bytes)} << 32 | get(secret, offset, bytes);
    }

    void set_marks(uint32_t offset, unsigned bytes, Marks marks) {
      put(secret, offset, bytes, marks);
      put(undefined, offset, bytes, marks >> 32);
    }

    Wrap wrap(uint32_t offset) const { return wraps.empty() ? Wrap{} : wraps[offset]; }

    void set_wrap(uint32_t offset, const Wrap& wrap) {
      if (wraps.empty() && wrap.excess != 0) [[unlikely]] {
        make_room_for_wraps();
      }
      if (!wraps.empty()) wraps[offset] = wrap;
    }

    void make_room_for_wraps();
  };

  using Pages = std::map<uint32_t, Page>;

  explicit Shadow(std::span<const Area> areas) : areas_(areas) {}

  Page& page_of(uint32_t address) {
    const uint32_t number = address / PAGE_BYTES;
    const Recent& recent = recent_[number % recent_.size()];
    return recent.number == number ? *recent.page : find_page(number);
  }

  Marks marks_at(uint32_t address) { return page_of(address).marks(address % PAGE_BYTES, 1); }
  void mark(uint32_t address, Marks marks) { page_of(address).set_marks(address % PAGE_BYTES, 1, marks); }
  Wrap wrap_at(uint32_t address) { return page_of(address).wrap(address % PAGE_BYTES); }
  void set_wrap(uint32_t address, const Wrap& wrap) { page_of(address).set_wrap(address % PAGE_BYTES, wrap); }
  Lineage& lineage_at(uint32_t address);

  // For the part of the stack that a function has given up.
  void undefine(AddressRange range);

  const Pages& pages() const { return pages_; }

  void restore(const Pages& pages) {
    pages_ = pages;
    recent_ = {};
  }

 private:
  struct Recent {
    uint32_t number = UINT32_MAX;
    Page* page = nullptr;
  };

  // A page is made when it is first touched, so a large RAM costs nothing.
  Page& find_page(uint32_t number);

  std::span<const Area> areas_;
  Pages pages_;
  std::array<Recent, 251> recent_;  // A prime, so that the starts of flash and of RAM do not meet.
};

}  // namespace twiddle::checks
