// The way that marked values have come. Each write of one is a link to the write that it was computed from.
#pragma once

#include <vector>

#include "emulator/checks/wrap.h"

namespace twiddle::checks {

// Any lower origin is an address.
constexpr uint32_t ARGUMENT_ORIGINS = 0xfffffe00;
constexpr uint32_t REGISTER_ORIGINS = 0xffffff00;

struct Lineage {
  uint32_t origin = 0;
  uint32_t link = 0;  // Counted from 1, so 0 is a value that is still where it began.
};

class Trail {
 public:
  Lineage extend(Lineage from, Site site) {
    if (links_.size() < CAPACITY) links_.emplace_back();
    links_[count_++ % CAPACITY] = {.site = site, .previous = from.link};
    return {.origin = from.origin, .link = count_};
  }

  // Oldest first. Of a long way, only the ends are given.
  std::vector<Site> way_to(Lineage lineage) const {
    std::vector<Site> sites;
    uint32_t link = lineage.link;
    for (; link != 0 && count_ - link < CAPACITY && sites.size() < MOST_FOLLOWED; link = at(link).previous)
      sites.push_back(at(link).site);
    std::vector<Site> way(sites.rbegin(), sites.rend());
    const size_t first_kept = link == 0 ? FIRST_SITES : 0;
    if (link == 0 && way.size() <= FIRST_SITES + 1 + LAST_SITES) return way;
    if (way.size() > first_kept + LAST_SITES) way.erase(way.begin() + ptrdiff_t(first_kept), way.end() - LAST_SITES);
    way.insert(way.begin() + ptrdiff_t(first_kept), GAP);
    return way;
  }

 private:
  static constexpr uint32_t CAPACITY = 1 << 20;
  static constexpr size_t MOST_FOLLOWED = 4096;
  static constexpr size_t FIRST_SITES = 3;
  static constexpr size_t LAST_SITES = 6;
  static constexpr Site GAP{.address = UINT32_MAX};

  struct Link {
    Site site;
    uint32_t previous = 0;
  };

  const Link& at(uint32_t link) const { return links_[(link - 1) % CAPACITY]; }

  std::vector<Link> links_;  // The latest, in a ring.
  uint32_t count_ = 0;
};

}  // namespace twiddle::checks
