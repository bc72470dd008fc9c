#include "emulator/fast/translations.h"

#include <algorithm>

namespace twiddle::fast {
namespace {

// A block joins a hot one's region if it has run at least this fraction as often as a hot one must.
constexpr uint32_t WARM_DIVISOR = 16;

}  // namespace

bool Translations::translate(Cache& cache, const uint32_t& pc, uint32_t hot_runs) {
  std::vector<WasmFunction> functions;
  size_t place = 0;
  for (const auto& seed : cache.blocks()) {
    if (!seed || seed->code != nullptr || seed->runs < hot_runs) continue;
    while (place < regions_.size() && !regions_[place].members.empty()) place++;
    if (place == TRANSLATION_SLOTS) break;
    regions_.resize(std::max(regions_.size(), place + 1));
    const Region& region = regions_[place] = Region::around(*seed, cache, hot_runs / WARM_DIVISOR);
    functions.push_back({.slot = static_cast<uint32_t>(first_slot_ + place), .body = region.translate(pc, cache)});
    for (size_t entrance = 0; entrance < region.members.size(); entrance++) {
      CachedBlock& block = *region.members[entrance].cached;
      if (block.code != nullptr) continue;
      block.code = code_at(place);
      block.entrance = entrance;
      block.region_length = region.length;
    }
  }
  module_ = module_of(functions);
  return !functions.empty();
}

void Translations::drop(const CachedBlock& block) {
  for (size_t place = 0; place < regions_.size(); place++) {
    const auto& members = regions_[place].members;
    if (std::ranges::find(members, &block, &Region::Member::cached) != members.end()) release(place);
  }
}

void Translations::clear() {
  for (size_t place = 0; place < regions_.size(); place++) release(place);
}

// Its blocks must prove hot again, so that one setback after another does not cost a compilation each.
void Translations::release(size_t place) {
  for (const Region::Member& member : std::exchange(regions_[place].members, {})) {
    if (member.cached->code != code_at(place)) continue;
    member.cached->code = nullptr;
    member.cached->runs = 0;
  }
}

}  // namespace twiddle::fast
