// Chooses the blocks of a region, and their order.

#include <algorithm>

#include "emulator/fast/region.h"

namespace twiddle::fast {
namespace {

// The optimising compilers of browsers slow down on larger functions.
constexpr int32_t MAX_LENGTH = 700;
// Of blocks that another region has already. A loop or a small function is worth repeating beside its caller.
constexpr int32_t MAX_REPEATED_LENGTH = 200;
constexpr size_t MAX_COMPUTED_EDGES = 12;

struct Successor {
  bool has_jumped;
  CachedBlock* block;
};

// The hottest first. Arriving at a barrier must end the region.
std::vector<Successor> successors_of(const CachedBlock& from, Cache& cache) {
  std::vector<Successor> successors;
  const auto add = [&](bool has_jumped, uint32_t address) {
    CachedBlock* to = cache.find(address);
    if (to == nullptr || to->length() == 0 || to->is_barrier) return;
    const auto colder = std::ranges::find_if(successors, [&](Successor each) { return each.block->runs < to->runs; });
    successors.insert(colder, {.has_jumped = has_jumped, .block = to});
  };
  if (from.block.may_go_on()) add(false, from.block.next);
  if (const std::optional<uint32_t> target = from.block.fixed_target()) add(true, *target);
  for (const uint32_t target : from.seen_targets) add(true, target);
  return successors;
}

std::vector<CachedBlock*> choose(CachedBlock& seed, Cache& cache, uint32_t min_runs) {
  std::vector<CachedBlock*> chosen;
  std::vector<CachedBlock*> candidates{&seed};
  int32_t length = 0;
  int32_t repeated_length = 0;
  while (!candidates.empty()) {
    const auto hottest = std::ranges::max_element(candidates, {}, &CachedBlock::runs);
    CachedBlock* block = *hottest;
    candidates.erase(hottest);
    const int32_t repeated = block->code != nullptr ? block->length() : 0;
    if (length + block->length() > MAX_LENGTH || repeated_length + repeated > MAX_REPEATED_LENGTH) continue;
    if (std::ranges::find(chosen, block) != chosen.end()) continue;
    chosen.push_back(block);
    length += block->length();
    repeated_length += repeated;
    for (const Successor& next : successors_of(*block, cache)) {
      if (next.block->runs >= min_runs) candidates.push_back(next.block);
    }
  }
  return chosen;
}

// Moves each block of `unvisited` that `block` leads to into `order`, after those that it leads to in turn.
void visit(CachedBlock* block, Cache& cache, std::vector<CachedBlock*>& unvisited, std::vector<CachedBlock*>& order) {
  if (std::erase(unvisited, block) == 0) return;
  const std::vector<Successor> successors = successors_of(*block, cache);
  for (size_t index = successors.size(); index > 0; index--)
    visit(successors[index - 1].block, cache, unvisited, order);
  order.push_back(block);
}

}  // namespace

Region Region::around(CachedBlock& seed, Cache& cache, uint32_t min_runs) {
  std::vector<CachedBlock*> unvisited = choose(seed, cache, min_runs);
  std::vector<CachedBlock*> order;
  visit(&seed, cache, unvisited, order);
  std::ranges::reverse(order);

  Region region;
  for (CachedBlock* block : order) {
    Member& member = region.members.emplace_back(block);
    region.length += block->length();
    for (const Successor& next : successors_of(*block, cache)) {
      const auto place = std::ranges::find(order, next.block);
      if (place == order.end() || member.edges.size() == MAX_COMPUTED_EDGES) continue;
      member.edges.push_back({.has_jumped = next.has_jumped, .to = static_cast<uint32_t>(place - order.begin())});
    }
  }
  return region;
}

}  // namespace twiddle::fast
