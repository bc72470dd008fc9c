#include "emulator/fast/zones.h"

#include "emulator/fast/node.h"

namespace twiddle::fast {
namespace {

AddressRange between(uint64_t start, uint64_t end) {
  return {.address = static_cast<uint32_t>(start), .bytes = static_cast<uint32_t>(end - start)};
}

}  // namespace

Zones::Zones(Memory& memory, std::vector<uint32_t> borders, std::vector<Watchpoint> watchpoints)
    : memory_(&memory), watchpoints_(std::move(watchpoints)) {
  for (const Watchpoint& each : watchpoints_) {
    borders.push_back(each.range.address);
    borders.push_back(clamped_address(each.range.end()));
  }
  for (const Memory::Mapping& mapping : memory.mappings()) {
    for (uint64_t start = mapping.range.address; start < mapping.range.end() && zones_.size() < MAX_ZONES;) {
      uint64_t end = mapping.range.end();
      for (const uint32_t border : borders) end = border > start ? std::min<uint64_t>(end, border) : end;
      zones_.push_back({.range = between(start, end), .writable = mapping.writable, .code = between(start, start)});
      start = end;
    }
  }
}

Window Zones::window(uint32_t number, bool is_store) const {
  const Zone& zone = zones_[number / 2];
  AddressRange range = zone.range;
  if (is_store) {
    range = number % 2 == 0 ? between(zone.code.end(), range.end()) : between(range.address, zone.code.address);
  }
  const uint32_t to_host = address_of(memory_->find(zone.range)) - zone.range.address;
  return {.number = number, .range = range, .to_host = to_host, .is_constant = !zone.writable};
}

std::optional<Window> Zones::find(AddressRange range, bool is_store) {
  for (uint32_t number = 0; number < 2 * zones_.size(); number++) {
    Zone& zone = zones_[number / 2];
    if (!zone.range.holds(range) || (is_store && !zone.writable)) continue;
    if (std::ranges::any_of(watchpoints_, [&](const Watchpoint& each) { return each.is_hit_by(zone.range, is_store); }))
      break;
    const Window candidate = window(number, is_store);
    if (!candidate.range.holds(range)) continue;
    zone.has_stores |= is_store;
    return candidate;
  }
  return std::nullopt;
}

bool Zones::protect(AddressRange code) {
  bool was_safe = true;
  for (Zone& zone : zones_) {
    if (!zone.writable || !zone.range.overlaps(code) || zone.code.holds(code)) continue;
    const AddressRange known = zone.code.bytes != 0 ? zone.code : code;
    // Taking more than is needed keeps blocks from being thrown away for each new one.
    const int64_t spare = zone.has_stores ? known.bytes / 2 : 0;
    const int64_t start = code.address < known.address ? code.address - spare : known.address;
    const uint64_t end = code.end() > known.end() ? code.end() + spare : known.end();
    zone.code = between(std::max<int64_t>(start, zone.range.address), std::min(end, zone.range.end()));
    was_safe &= !std::exchange(zone.has_stores, false);
  }
  memory_->notice_changes_to(code);
  return was_safe;
}

}  // namespace twiddle::fast
