#include "emulator/thumb/timing/block_timer.h"

#include "emulator/thumb/timing/latency.h"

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
  make_table(MIN_ENTRIES);
}

void BlockTimer::make_table(size_t size) {
  entries_.assign(size, {});
  place_mask_ = size - 1;
  entry_count_ = 0;
}

[[gnu::always_inline]] inline BlockTimer::Entry& BlockTimer::entry_for(uint32_t place, uint64_t key, uint32_t state) {
  for (;; place++) {
    Entry& entry = entries_[place & place_mask_];
    if (entry.key == key && entry.state == state) [[likely]] {
      return entry;
    }
    if (entry.key == UNUSED) return entry;
  }
}

uint32_t BlockTimer::advance(Automaton::Position& position, const fast::Log& log, const fast::Zones& zones) {
  const fast::Operands* operands = log.operands.data();
  const Entry* entry = nullptr;
  uint32_t state = position.state;
  uint32_t cycles = 0;
  uint32_t previous_hash = state;
  for (const fast::Record& logged : log.written()) {
    auto key = std::bit_cast<uint64_t>(logged);
    if (logged.operand_pairs() != 0) {
      for (const Latency& each : plans_[logged.block()].latencies) {
        key |= uint64_t{latency(each.op, operands->first, operands->second)} << (32 + each.lowest_bit);
        operands++;
      }
    }
    // The record before nearly always decides the state. Hashing it instead lets the host overlap the look-ups.
    const uint32_t hash = key * 0x9e3779b97f4a7c15 >> 40;
    const uint32_t place = hash + 2 * std::exchange(previous_hash, hash);
    entry = &entry_for(place, key, state);
    if (entry->key == UNUSED) [[unlikely]] {
      entry = &add_entry({.key = key, .state = state, .place = place, .next = {.state = state}}, zones);
    }
    state = entry->next.state;
    cycles += entry->cycles;
  }
  if (entry != nullptr) position = entry->next;
  return cycles;
}

[[gnu::noinline]] const BlockTimer::Entry& BlockTimer::add_entry(Entry entry, const fast::Zones& zones) {
  if (entry_count_ * SPARSENESS >= entries_.size()) {
    const std::vector<Entry> old = std::move(entries_);
    const bool may_grow = old.size() < MAX_ENTRIES;
    make_table(may_grow ? 2 * old.size() : MIN_ENTRIES);
    for (const Entry& kept : std::span(old).first(may_grow ? old.size() : 0)) {
      if (kept.key != UNUSED) insert(kept);
    }
  }
  const auto record = std::bit_cast<fast::Record>(entry.key);
  const std::vector<Step>& steps = plans_[record.block()].steps;
  for (const Step& step : steps) {
    Event event = event_of(*bus_, step, record.signature, zones);
    if (&step == &steps.back() && record.has_jumped()) event.taken = 1;
    entry.cycles += automaton_->advance(entry.next, step.traits, event);
  }
  return insert(entry);
}

const BlockTimer::Entry& BlockTimer::insert(const Entry& entry) {
  entry_count_++;
  return entry_for(entry.place, entry.key, entry.state) = entry;
}

}  // namespace twiddle::thumb
