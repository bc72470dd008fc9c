#include "emulator/checks/plan.h"

#include <utility>

namespace twiddle::checks {
namespace {

// The members of a braced list are evaluated in order, which these rely on.
class Reader {
 public:
  explicit Reader(std::span<const uint32_t> words) : words_(words) {}

  uint32_t word() { return words_.empty() ? 0 : std::exchange(words_, words_.subspan(1)).front(); }
  bool flag() { return word() != 0; }

  int64_t wide() {
    const uint32_t low = word();
    return static_cast<int64_t>(uint64_t{word()} << 32 | low);
  }

  template <class Item>
  std::vector<Item> list(Item (Reader::*read)()) {
    std::vector<Item> items;
    for (uint32_t count = word(); count > 0 && !words_.empty(); count--) items.push_back((this->*read)());
    return items;
  }

  AddressRange range() { return {.address = word(), .bytes = word()}; }
  Area area() { return {.range = range(), .kind = static_cast<AreaKind>(word())}; }

  Place place() {
    return {.registers = list(&Reader::word),
            .lowest_bit = word(),
            .bits = word(),
            .is_signed = flag(),
            .is_memory = flag(),
            .offset = word()};
  }

  Term term() {
    const auto kind = static_cast<TermKind>(word());
    return {.kind = kind, .number = wide(), .place = kind == TermKind::place ? place() : Place{}};
  }

  Watch watch() {
    return {.kind = static_cast<WatchKind>(word()),
            .address = word(),
            .above_label = flag(),
            .peak = word(),
            .bits = word(),
            .is_signed = flag(),
            .may_wrap = flag(),
            .length = word(),
            .low = wide(),
            .high = wide(),
            .place = place(),
            .formula = list(&Reader::term)};
  }

 private:
  std::span<const uint32_t> words_;
};

}  // namespace

Plan::Plan(std::span<const uint32_t> words) {
  Reader reader(words);
  followed = std::array{Marks{0}, SECRET, UNDEFINED}[reader.word() % 3];
  keeps_history = reader.flag();
  listed_bits = reader.word();
  is_result_declared = reader.flag();
  secret_arguments = reader.list(&Reader::word);
  result_registers = reader.list(&Reader::word);
  areas = reader.list(&Reader::area);
  results = reader.list(&Reader::range);
  watches = reader.list(&Reader::watch);
  for (const Watch& watch : watches) peak_count = std::max(peak_count, watch.peak + 1);
}

}  // namespace twiddle::checks
