#include "emulator/thumb/timing/block_timer.h"

namespace twiddle::thumb {
namespace {

constexpr size_t MIN_ENTRIES = 1 << 9;
constexpr size_t MAX_ENTRIES = 1 << 18;
// A sparse table nearly always has an entry in its first place, so the host predicts the search.
constexpr size_t SPARSENESS = 4;

Event event_of(const BusTiming& bus, const BlockTimer::Step& step, uint32_t signature, const fast::Zones& zones) {
  Event event;
  if (step.runs.in(signature) == 0) return {.skipped = 1};
  event.taken = step.jumps ? 1 : 0;
  event.latency = step.latency.in(signature);
  if (step.alignment != 0) {
    const uint32_t address = (zones.start_of(step.zone.in(signature)) & ~3U) + step.misalignment.in(signature);
    classify_access(bus, {.alignment = step.alignment}, address, event);
  }
  return event;
}

}  // namespace

BlockTimer::Plan& BlockTimer::start_plan(uint32_t block) {
  plans_.resize(block);
  return plans_.emplace_back();
}

void BlockTimer::clear() {
  plans_.clear();
  entries_.assign(MIN_ENTRIES, {});
  entry_count_ = 0;
}

// The state is only added, since each look-up waits for the state that the last one found.
[[gnu::always_inline]] inline BlockTimer::Entry& BlockTimer::entry_for(uint64_t key, uint32_t state) {
  for (uint32_t place = (key * 0x9e3779b97f4a7c15 >> 40) + state;; place++) {
    Entry& entry = entries_[place & (entries_.size() - 1)];
    if (entry.key == key && entry.state == state) [[likely]] {
      return entry;
    }
    if (entry.key == UINT64_MAX) return entry;
  }
}

uint32_t BlockTimer::advance(Automaton::Position& position, const fast::Log& log, const fast::Zones& zones) {
  const fast::Operands* operands = log.operands.data();
  const Entry* entry = nullptr;
  uint32_t state = position.state;
  uint32_t cycles = 0;
  for (fast::Record record : log.written()) {
    if (record.operand_pairs() != 0) {
      for (const Latency& each : plans_[record.block()].latencies) {
        record.signature |= latency(each.op, operands->first, operands->second) << each.lowest_bit;
        operands++;
      }
    }
    entry = &entry_for(std::bit_cast<uint64_t>(record), state);
    if (entry->key == UINT64_MAX) [[unlikely]] {
      entry = &add_entry(record, state, zones);
    }
    state = entry->next.state;
    cycles += entry->cycles;
  }
  if (entry != nullptr) position = entry->next;
  return cycles;
}

[[gnu::noinline]] const BlockTimer::Entry& BlockTimer::add_entry(fast::Record record, uint32_t state,
                                                                 const fast::Zones& zones) {
  if (++entry_count_ * SPARSENESS > entries_.size()) {
    const bool may_grow = entries_.size() < MAX_ENTRIES;
    const std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(entries_.size() * (may_grow ? 2 : 1)));
    for (const Entry& entry : std::span(old).first(may_grow ? old.size() : 0)) {
      if (entry.key != UINT64_MAX) entry_for(entry.key, entry.state) = entry;
    }
    if (!may_grow) entry_count_ = 1;
  }
  Entry entry{.key = std::bit_cast<uint64_t>(record), .state = state, .cycles = 0, .next = {.state = state}};
  const std::vector<Step>& steps = plans_[record.block()].steps;
  for (const Step& step : steps) {
    Event event = event_of(*bus_, step, record.signature, zones);
    if (&step == &steps.back() && record.has_jumped()) event.taken = 1;
    entry.cycles += automaton_->advance(entry.next, step.traits, event);
  }
  return entry_for(entry.key, state) = entry;
}

}  // namespace twiddle::thumb
