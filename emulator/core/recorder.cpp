#include "emulator/core/recorder.h"

#include <algorithm>
#include <utility>

namespace twiddle {
namespace {

constexpr uint32_t UNREADABLE = 1U << 31;

}  // namespace

Recorder::Recorder(std::span<const uint32_t> probe_words, bool logs_steps, CoreView core)
    : core_(core), logs_steps_(logs_steps) {
  const auto take = [&] {
    if (probe_words.empty()) return 0U;
    return std::exchange(probe_words, probe_words.subspan(1)).front();
  };
  while (!probe_words.empty()) {
    Probe probe{
        .number = static_cast<uint32_t>(probes_.size()), .address = take(), .above_label = take() != 0, .places = {}};
    for (uint32_t count = take(); count > 0 && !probe_words.empty(); count--) {
      const uint32_t packed = take();
      probe.places.push_back({.low_register = static_cast<uint8_t>(packed),
                              .high_register = static_cast<uint8_t>(packed >> 8),
                              .memory_bytes = std::min<uint8_t>(packed >> 16, 4),
                              .offset = take()});
    }
    may_be_probed_[probe.address / 2 % FILTER_BITS] = true;
    probes_.insert(std::ranges::upper_bound(probes_, probe.address, {}, &Probe::address), std::move(probe));
  }
}

void Recorder::watch(std::span<const uint32_t> words) {
  for (; words.size() >= 3; words = words.subspan(3)) {
    const AddressRange range{.address = words[0], .bytes = words[1]};
    watchpoints_.push_back({.range = range.moved_up(core_.data_space),
                            .on_loads = bit(words[2], 0) != 0,
                            .on_stores = bit(words[2], 1) != 0});
  }
}

void Recorder::start_logs() {
  step_log_.clear();
  probe_log_.clear();
  first_position_ = core_.progress->instructions;
  first_cycle_ = core_.progress->cycles;
  // Later arrivals are noted by the step that causes them.
  if (!std::exchange(has_started_, true)) note_arrival();
}

std::vector<uint32_t> Recorder::probed_addresses() const {
  std::vector<uint32_t> addresses;
  for (const Probe& probe : probes_) {
    if (addresses.empty() || addresses.back() != probe.address) addresses.push_back(probe.address);
  }
  return addresses;
}

void Recorder::begin_record(uint32_t number) {
  probe_log_.push_back(number);
  probe_log_.push_back(core_.progress->instructions - first_position_);
  probe_log_.push_back(core_.progress->cycles - first_cycle_);
}

void Recorder::fire_watchpoints(const RegisterUse& use) {
  const uint32_t address = core_.data_space + use.lowest_address;
  for (uint32_t number = probes_.size(); const Watchpoint& watchpoint : watchpoints_) {
    if (watchpoint.is_hit_by({.address = address, .bytes = use.loaded_bytes}, false) ||
        watchpoint.is_hit_by({.address = address, .bytes = use.stored_bytes}, true)) {
      begin_record(number);
    }
    number++;
  }
}

void Recorder::fire_probes() {
  const Progress& progress = *core_.progress;
  for (const Probe& probe : std::ranges::equal_range(probes_, progress.pc, {}, &Probe::address)) {
    if (probe.above_label && progress.arrival == Arrival::by_jump) continue;
    const size_t record = probe_log_.size();
    begin_record(probe.number);
    Fault fault;
    for (const Place& place : probe.places) probe_log_.push_back(read(place, fault));
    if (fault) probe_log_[record] |= UNREADABLE;
  }
}

uint32_t Recorder::read(const Place& place, Fault& fault) const {
  const auto reg = [&](size_t number) { return number < core_.registers.size() ? core_.registers[number] : 0; };
  const uint32_t value = reg(place.high_register) << 8 | reg(place.low_register);
  if (place.memory_bytes == 0) return value;
  return core_.memory->load(core_.data_space + value + place.offset, place.memory_bytes, fault);
}

}  // namespace twiddle
