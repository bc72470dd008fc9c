#include "emulator/checks/shadow.h"

namespace twiddle::checks {

void Shadow::Page::make_room_for_wraps() { wraps.resize(PAGE_BYTES); }

Shadow::Page& Shadow::find_page(uint32_t number) {
  const auto [entry, is_new] = pages_.try_emplace(number);
  Page& page = entry->second;
  recent_[number % recent_.size()] = {.number = number, .page = &page};
  if (!is_new) return page;

  const AddressRange whole{.address = number * PAGE_BYTES, .bytes = PAGE_BYTES};
  for (const auto& [range, kind] : areas_) {
    if (!range.overlaps(whole)) continue;
    const uint32_t first = std::max(range.address, whole.address) - whole.address;
    const uint32_t count = std::min(range.end(), whole.end()) - whole.address - first;
    const auto paint = [&](Page::Bytes& mask, bool is_set) { std::memset(&mask[first], is_set ? 0xff : 0, count); };
    paint(page.secret, kind == AreaKind::secret);
    paint(page.undefined, kind == AreaKind::forbidden || kind == AreaKind::undefined);
    paint(page.forbidden, kind == AreaKind::forbidden);
  }
  return page;
}

Lineage& Shadow::lineage_at(uint32_t address) {
  std::vector<Lineage>& lineages = page_of(address).lineages;
  const uint32_t first = address - address % PAGE_BYTES;
  while (lineages.size() < PAGE_BYTES) lineages.push_back({.origin = static_cast<uint32_t>(first + lineages.size())});
  return lineages[address % PAGE_BYTES];
}

// A secret stays: it is still there for anyone to read.
void Shadow::undefine(AddressRange range) {
  for (uint32_t address = range.address; address < range.end();) {
    Page& page = page_of(address);
    const uint32_t first = address % PAGE_BYTES;
    const uint32_t end = std::min<uint64_t>(PAGE_BYTES, first + range.end() - address);
    for (uint32_t offset = first; offset < end; offset++, address++) {
      page.undefined[offset] = 0xff;
      if (!page.lineages.empty()) page.lineages[offset] = {.origin = address};
    }
  }
}

}  // namespace twiddle::checks
