// What the parts of a check share: the core, what is known of its registers and memory, and what has been found.
#pragma once

#include <tuple>

#include "emulator/checks/shadow.h"
#include "emulator/core/call.h"

namespace twiddle::checks {

// Registers and cells are numbered together, as slots.
constexpr unsigned FIRST_CELL = 32;
constexpr unsigned SLOTS = 96;

template <class Cell>
constexpr unsigned slot_of(Cell cell) {
  return FIRST_CELL + static_cast<unsigned>(cell);
}

// An instruction set and its calling convention.
struct Platform {
  unsigned register_bytes;
  uint32_t data_space;
  unsigned sp;
  uint32_t sp_to_stack;  // From sp to the lowest byte in use.
  uint32_t stack_alignment;
  unsigned zero;                // The register that is 0 at every call and return, if there is one.
  std::vector<unsigned> kept;   // The slots that a function must give back as they were.
  std::vector<unsigned> spare;  // The other registers that a caller leaves undefined.
  std::vector<std::pair<unsigned, uint32_t>> flags;  // Likewise, each with the bits that it has.
};

// wasm/abi/checks.h says what the numbers mean for each cause.
struct Finding {
  Site site;
  uint32_t count = 0;
  int64_t value = 0;
  uint32_t detail = 0;
  uint32_t origin = 0;
  std::vector<Site> way;
};

struct Peak {
  uint32_t count = 0;
  int64_t least = INT64_MAX;
  int64_t greatest = INT64_MIN;

  void note(int64_t value) {
    count++;
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
};

class Scene {
 public:
  struct Core {
    Progress* progress;
    std::span<uint32_t> registers;
    std::span<uint32_t> cells;
    Memory* memory;
  };

  Scene(Plan wanted, Platform platform, Core core, const Call& call)
      : plan(std::move(wanted)),
        platform(std::move(platform)),
        core(core),
        shadow(plan.areas),
        peaks(plan.peak_count + 1),
        stack{.address = call.stack_floor, .bytes = call.stack_top - call.stack_floor},
        sp_(&value(this->platform.sp)) {}

  uint32_t& value(unsigned slot) const {
    return slot < FIRST_CELL ? core.registers[slot] : core.cells[slot - FIRST_CELL];
  }

  uint32_t lowest_stack_byte() const { return *sp_ + platform.sp_to_stack; }

  // The marks of what the current instruction reads and writes. `BYTES` is the size of a register.
  template <unsigned BYTES>
  Marks load(uint32_t address, unsigned bytes);
  template <unsigned BYTES>
  void store(uint32_t address, unsigned bytes, Marks stored, const Wraps* stored_wraps);

  void note_read(Lineage lineage);
  void note_write(unsigned slot);
  // Makes the next finding follow this value.
  void follow(Lineage lineage);

  // Reports the marks that decide something, if there are any.
  void decides(Marks doubt, Cause if_secret, Cause if_undefined) {
    if (doubt != 0) [[unlikely]] {
      report_doubt(doubt, if_secret, if_undefined);
    }
  }

  // Only the first of each cause, instruction and subject is kept. The rest are counted.
  void report(Cause cause, Site site, uint32_t subject = 0, int64_t value = 0, uint32_t detail = 0);

  // For an addition or a subtraction of the plan's listed width.
  void list_sum(int64_t sum, Site site);

  void move_stack(uint32_t lowest);

  const Plan plan;
  const Platform platform;
  const Core core;
  Site now;

  std::array<Marks, SLOTS> marks{};
  std::array<Wraps, SLOTS> wraps{};
  std::array<Site, SLOTS> written{};
  std::array<Lineage, SLOTS> lineages{};
  Wraps loaded;  // Those of the latest load.
  Shadow shadow;

  std::map<std::tuple<Cause, uint32_t, uint32_t>, Finding> findings;
  std::vector<Peak> peaks;  // The last is that of the listed sums.
  const AddressRange stack;
  uint32_t stack_in_use = 0;  // Its lowest byte, as it was before the current instruction.

 private:
  // An instruction may move sp before or after its access.
  bool is_on_stack(uint32_t address, unsigned bytes) const {
    const uint32_t lowest = std::max(std::min(stack_in_use, lowest_stack_byte()), stack.address);
    return address >= lowest && uint64_t{address} + bytes <= stack.end();
  }

  bool is_allowed(const Shadow::Page& page, uint32_t address, unsigned bytes) const {
    return Shadow::Page::get(page.forbidden, address % Shadow::PAGE_BYTES, bytes) == 0 || is_on_stack(address, bytes);
  }

  Marks load_by_bytes(uint32_t address, unsigned bytes);
  void store_by_bytes(uint32_t address, unsigned bytes, Marks stored);
  bool refuse_outside(Cause cause, uint32_t address, unsigned bytes);
  void report_doubt(Marks doubt, Cause if_secret, Cause if_undefined);

  const uint32_t* sp_;
  Trail trail_;
  // The followed values that the instruction at `read_at_` has read. An address comes first, and what is stored last.
  Lineage first_read_;
  Lineage last_read_;
  uint32_t read_at_ = UINT32_MAX;
};

template <unsigned BYTES>
[[gnu::noinline]] Marks Scene::load(uint32_t address, unsigned bytes) {
  if constexpr (BYTES == 1) bytes = 1;
  const uint32_t offset = address % Shadow::PAGE_BYTES;
  const Shadow::Page& page = shadow.page_of(address);
  loaded.clear();
  if (offset + bytes > Shadow::PAGE_BYTES) return load_by_bytes(address, bytes);
  if (bytes == BYTES) loaded.top = page.wrap(offset + bytes - 1);
  if (bytes > 1) loaded.low = page.wrap(offset + 1);
  if (plan.followed != 0 || !is_allowed(page, address, bytes)) return load_by_bytes(address, bytes);
  return bytes == BYTES ? page.marks(offset, BYTES) : page.marks(offset, bytes);
}

template <unsigned BYTES>
[[gnu::noinline]] void Scene::store(uint32_t address, unsigned bytes, Marks stored, const Wraps* stored_wraps) {
  if constexpr (BYTES == 1) bytes = 1;
  const uint32_t offset = address % Shadow::PAGE_BYTES;
  Shadow::Page& page = shadow.page_of(address);
  if (offset + bytes > Shadow::PAGE_BYTES) {
    for (unsigned byte = 0; byte < bytes; byte++) shadow.set_wrap(address + byte, {});
    return store_by_bytes(address, bytes, stored);
  }
  const Wraps kept = stored_wraps != nullptr ? *stored_wraps : Wraps{};
  page.set_wrap(offset + bytes - 1, bytes == BYTES ? kept.top : Wrap{});
  if (bytes > 1) page.set_wrap(offset + 1, kept.low);
  if (plan.followed != 0 || !is_allowed(page, address, bytes)) return store_by_bytes(address, bytes, stored);
  bytes == BYTES ? page.set_marks(offset, BYTES, stored) : page.set_marks(offset, bytes, stored);
}

}  // namespace twiddle::checks
