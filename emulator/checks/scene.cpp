#include "emulator/checks/scene.h"

namespace twiddle::checks {
namespace {

// So near below sp, a read is taken for one of a local variable.
constexpr uint32_t NEAR_STACK_BYTES = 256;

}  // namespace

void Scene::note_read(Lineage lineage) {
  if (read_at_ != now.position) follow(lineage);
  last_read_ = lineage;
}

void Scene::follow(Lineage lineage) {
  first_read_ = last_read_ = lineage;
  read_at_ = now.position;
}

void Scene::note_write(unsigned slot) { lineages[slot] = trail_.extend(last_read_, now); }

void Scene::report(Cause cause, Site site, uint32_t subject, int64_t value, uint32_t detail) {
  Finding& finding = findings[{cause, site.address, subject}];
  if (finding.count++ > 0) return;
  finding = {.site = site, .count = 1, .value = value, .detail = detail, .origin = first_read_.origin, .way = {}};
  if (read_at_ == now.position) finding.way = trail_.way_to(first_read_);
}

void Scene::report_doubt(Marks doubt, Cause if_secret, Cause if_undefined) {
  if ((doubt & SECRET) != 0) report(if_secret, now);
  if ((doubt & UNDEFINED) != 0) report(if_undefined, now);
}

void Scene::list_sum(int64_t sum, Site site) {
  peaks.back().note(sum);
  if (wrap_of_sum(sum, plan.listed_bits, {}, {}, site).excess != 0) report(Cause::listed_sum, site, 0, sum);
}

void Scene::move_stack(uint32_t lowest) {
  // Code may use sp for something else for a while.
  if (lowest - stack.address > stack.bytes) return;
  if (lowest > stack_in_use) shadow.undefine({.address = stack_in_use, .bytes = lowest - stack_in_use});
  stack_in_use = lowest;
}

bool Scene::refuse_outside(Cause cause, uint32_t address, unsigned bytes) {
  for (unsigned byte = 0; byte < bytes; byte++) {
    if (is_allowed(shadow.page_of(address + byte), address + byte, 1)) continue;
    report(cause, now, bytes, address + byte, lowest_stack_byte());
    return true;
  }
  return false;
}

Marks Scene::load_by_bytes(uint32_t address, unsigned bytes) {
  Marks all = 0;
  for (unsigned byte = bytes; byte-- > 0;) {
    const Marks of_byte = shadow.marks_at(address + byte);
    if ((of_byte & plan.followed) != 0) note_read(shadow.lineage_at(address + byte));
    all |= of_byte << 8 * byte;
  }
  // One finding is enough for an overrun.
  const bool is_overrun =
      refuse_outside(Cause::read_outside, address, bytes) && lowest_stack_byte() - address > NEAR_STACK_BYTES;
  return is_overrun ? all & SECRET : all;
}

void Scene::store_by_bytes(uint32_t address, unsigned bytes, Marks stored) {
  refuse_outside(Cause::write_outside, address, bytes);
  const bool is_followed = (stored & plan.followed) != 0;
  const Lineage lineage = is_followed ? trail_.extend(last_read_, now) : Lineage{};
  for (unsigned byte = 0; byte < bytes; byte++) {
    shadow.mark(address + byte, stored >> 8 * byte);
    if (is_followed) shadow.lineage_at(address + byte) = lineage;
  }
}

}  // namespace twiddle::checks
