// The builder's loads and stores. Each is aimed straight at the memory where its instruction has been seen to go.

#include "emulator/fast/builder.h"

namespace twiddle::fast {
namespace {

// How far from its first access a group goes. All of it then lies in two pages.
constexpr int32_t REACH = Memory::PAGE_BYTES / 2;

}  // namespace

Access Builder::locate(const AccessRequest& request) {
  const auto [base, offset] = request.address;
  const uint32_t address = base.now() + offset;
  std::optional<Window> window;
  if (condition_.now() != 0 && !is_spoilt_) {
    window = zones_->find({.address = address, .bytes = request.bytes}, request.is_store);
    if (!window) guard_against(1U);
    seen_->windows |= window ? 1U << window->number : 0;
    seen_->is_misaligned |= address % request.alignment != 0;
  }
  const bool is_plain = window && condition_.is(1) && (base.is_constant() || std::has_single_bit(seen_->windows));
  Access access = is_plain ? locate_in(*window, request) : locate_among(is_spoilt_ ? 0 : seen_->windows, request);

  access.misalignment = (base + offset) & (request.alignment - 1);
  if (!seen_->is_misaligned) guard_against(std::exchange(access.misalignment, 0U));
  return access;
}

Access Builder::locate_in(const Window& window, const AccessRequest& request) {
  const auto [base, offset] = request.address;
  Access access{.host = 0, .offset = 0, .zone = window.zone(), .misalignment = 0, .is_constant = false};
  if (base.is_constant()) {
    access.offset = base.now() + offset + window.to_host;
    access.is_constant = window.is_constant;
    if (request.is_store) mark_dirty(0U, access.offset - REACH);
    return access;
  }
  Group& group = group_for(window, request);
  const auto distance = static_cast<int32_t>(offset - group.first_offset);
  group.lowest = std::min(group.lowest, distance);
  group.end = std::max(group.end, distance + static_cast<int32_t>(request.bytes));
  std::vector<Node>& nodes = graph_.nodes();
  nodes[nodes[group.guard].b].immediate = window.range.address - group.first_offset - group.lowest;
  nodes[nodes[group.guard].c].immediate = window.range.bytes - (group.end - group.lowest);
  if (request.is_store) mark_dirty(group.host, 0);
  access.host = group.host;
  access.offset = REACH + distance;
  return access;
}

Builder::Group& Builder::group_for(const Window& window, const AccessRequest& request) {
  const auto [base, offset] = request.address;
  for (Group& group : groups_) {
    const bool is_near = offset - group.first_offset + REACH <= 2 * REACH - request.bytes;
    if (group.base.is(base) && group.range == window.range && is_near) {
      return group;
    }
  }
  const NodeIndex guard = graph_.append(
      {.op = Op::guard_range, .a = graph_.index_of(base), .b = graph_.append({}), .c = graph_.append({})});
  // WebAssembly's offsets cannot be negative.
  const Symbol host = base + (offset + window.to_host - REACH);
  return groups_.emplace_back(base, window.range, offset, 0, 0, host, guard);
}

Access Builder::locate_among(uint32_t windows, const AccessRequest& request) {
  const Symbol address = request.address.base + request.address.offset;
  Access access{.host = address_of(nowhere_.data()), .offset = 0, .zone = 0, .misalignment = 0, .is_constant = false};
  Symbol is_found = 0;
  for (uint32_t rest = windows; rest != 0; rest &= rest - 1) {
    const Window window = zones_->window(std::countr_zero(rest), request.is_store);
    if (window.range.bytes < request.bytes) continue;
    const Symbol is_here =
        is_below(address - window.range.address, window.range.bytes - request.bytes + 1) & condition_;
    access.host = select(is_here, address + window.to_host, access.host);
    access.zone = is_found.is(0) ? window.zone() : select(is_here, window.zone(), access.zone);
    is_found = is_found | is_here;
  }
  guard_against(is_zero(is_found));
  const uint32_t harmless = address_of(zones_->memory().arena());
  if (request.is_store && !is_spoilt_) mark_dirty(select(condition_, access.host, harmless), 0 - REACH);
  return access;
}

// Marks the page that holds host + offset, and the one after it.
void Builder::mark_dirty(Symbol host, uint32_t offset) {
  const Memory& memory = zones_->memory();
  const uint32_t page_before_first = address_of(memory.arena()) - Memory::PAGE_BYTES;
  const Symbol page = (host + (offset - page_before_first)) >> std::countr_zero(Memory::PAGE_BYTES);
  graph_.intern({.op = Op::store16,
                 .a = graph_.index_of(page),
                 .b = graph_.index_of(0x0101U),
                 .immediate = address_of(memory.dirty_marks())});
}

Symbol Builder::load(const Access& access, uint32_t offset, unsigned bytes) {
  if (is_spoilt_) return 0U;
  offset += access.offset;
  const uint32_t address = access.host.now() + offset;
  const uint32_t possible_bits = ~0U >> (32 - 8 * bytes);
  uint32_t now = Memory::word_at(pointer_to<const uint8_t>(address)) & possible_bits;
  if (access.is_constant) return now;
  for (const Written& write : written_) {
    if (write.address - address + 3 > 6) continue;
    for (unsigned byte = 0; byte < bytes; byte++) {
      const uint32_t place = address + byte - write.address;
      if (place < write.bytes) now = (now & ~(0xffU << 8 * byte)) | bits(write.value, 8 * place, 8) << 8 * byte;
    }
  }
  return graph_.input({.op = sized(Op::load8, bytes), .a = graph_.index_of(access.host), .immediate = offset}, now,
                      possible_bits);
}

void Builder::store(const Access& access, uint32_t offset, unsigned bytes, Symbol value) {
  offset += access.offset;
  written_.push_back({.address = access.host.now() + offset, .bytes = bytes, .value = value.now()});
  graph_.append({.op = sized(Op::store8, bytes),
                 .a = graph_.index_of(access.host),
                 .b = graph_.index_of(value),
                 .immediate = offset});
}

}  // namespace twiddle::fast
