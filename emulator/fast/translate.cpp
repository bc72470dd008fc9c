// Writes a region as one WebAssembly function. The guest's registers stay in memory between blocks, so entering and
// leaving cost little, and the time to compile grows only as the code does.
//
//   block EXIT
//     loop DISPATCH
//       block 1
//         block 0
//           br_table on the entrance
//         end
//         member 0: forwards by `br`, backwards through DISPATCH or its own loop
//       end
//       member 1
//     end
//   end

#include <algorithm>

#include "emulator/fast/node_writer.h"
#include "emulator/fast/region.h"

namespace twiddle::fast {
namespace {

// Beside these, each member's label is its index.
enum Label : uint32_t { EXIT = 1 << 16, DISPATCH, REPEAT, LEAVE };

class Translator {
 public:
  Translator(const Region& region, const uint32_t& pc, Cache& cache)
      : region_(&region),
        pc_(&pc),
        memo_(&cache.memo()),
        logs_every_block_(memo_->has_pipeline() || cache.constraints().is_profiling()) {
    find_live_flags();
  }

  WasmWriter translate(const Log& log) {
    const uint32_t count = region_->members.size();
    const std::array<std::pair<Local, const void*>, 3> fields{
        {{RECORDS_END, &log.records_end}, {STATE, &log.state}, {CYCLES, &log.cycles}}};
    for (const auto& [local, field] : fields) {
      out_.constant(0);
      out_.access(Wasm::load, address_of(field));
      out_.op(Wasm::local_set, local);
    }
    out_.open(Wasm::block, EXIT);
    out_.open(Wasm::loop, DISPATCH);
    for (uint32_t index = count; index > 0; index--) out_.open(Wasm::block, index - 1);
    out_.op(Wasm::local_get, ENTRANCE);
    out_.op(Wasm::br_table, count - 1);
    for (uint32_t index = 0; index < count; index++) out_.number(index);
    for (uint32_t index = 0; index < count; index++) {
      out_.close();
      write_member(index);
    }
    out_.close();
    out_.close();
    for (const auto& [local, field] : fields) {
      out_.constant(0);
      out_.op(Wasm::local_get, local);
      out_.access(Wasm::store, address_of(field));
    }
    out_.op(Wasm::local_get, FUEL);
    out_.op(Wasm::end);

    WasmWriter body;
    body.number(1);
    body.number(local_count_ - RECORDS_END);
    body.raw({WasmWriter::I32});
    body.append(out_);
    return body;
  }

 private:
  const Block& block_at(uint32_t index) const { return region_->members[index].cached->block; }

  // Whether every way out of the member goes forwards to another, where no check of the fuel can end the region.
  bool always_stays(uint32_t index) const {
    const Block& block = block_at(index);
    const std::vector<Region::Edge>& edges = region_->members[index].edges;
    const size_t exits = (block.may_jump() ? 1 : 0) + (block.may_go_on() ? 1 : 0);
    return !region_->members[index].cached->has_computed_target && edges.size() == exits &&
           std::ranges::all_of(edges, [&](Region::Edge edge) { return edge.to > index; });
  }

  // The state is whole wherever the region may end. Elsewhere a flag that will be set again need not be computed.
  void find_live_flags() {
    live_flags_.resize(region_->members.size());
    for (uint32_t index = live_flags_.size(); index-- > 0;) {
      Flags live = always_stays(index) ? 0 : ALL_FLAGS;
      for (const Region::Edge edge : region_->members[index].edges) live |= live_flags_[edge.to];
      live_flags_[index] = (live & ~block_at(index).flags_set) | block_at(index).flags_read;
    }
  }

  void write_member(uint32_t index) {
    const Block& block = block_at(index);
    Flags live_on_all_edges = ALL_FLAGS;
    bool repeats = false;
    for (const Region::Edge edge : region_->members[index].edges) {
      live_on_all_edges &= live_flags_[edge.to];
      repeats |= edge.to == index;
    }
    out_.open(repeats ? Wasm::loop : Wasm::block, REPEAT);
    NodeWriter nodes(block, out_);
    nodes.write_body(~live_on_all_edges);
    nodes.pin(block.condition);
    nodes.pin(block.target);
    nodes.pin(block.signature);
    add_to(FUEL, 0 - block.length);

    out_.open(Wasm::block, LEAVE);
    if (block.may_jump() && block.may_go_on()) {
      nodes.write_value(block.condition);
      out_.open(Wasm::if_);
      write_exit(index, true, nodes);
      out_.branch(LEAVE);
      out_.close();
    }
    write_exit(index, !block.may_go_on(), nodes);
    out_.close();
    if (!always_stays(index)) nodes.write_flags(ALL_FLAGS);
    out_.branch(EXIT);
    out_.close();
    local_count_ = std::max(local_count_, nodes.local_count());
  }

  // Goes to another member, or else sets pc.
  void write_exit(uint32_t index, bool has_jumped, NodeWriter& nodes) {
    const Region::Member& member = region_->members[index];
    const Block& block = block_at(index);
    const bool is_computed = has_jumped && member.cached->has_computed_target;
    if (logs_every_block_) write_record(block, has_jumped, nodes);
    if (memo_->has_pipeline()) {
      write_look_up(block, has_jumped, nodes);
    } else {
      add_to(CYCLES, memo_->fixed_cycles(block.exit(has_jumped)));
    }
    for (const Region::Edge edge : member.edges) {
      if (edge.has_jumped != has_jumped) continue;
      if (is_computed) {
        nodes.write_value(block.target);
        out_.constant(block_at(edge.to).address);
        out_.op(Wasm::eq);
        out_.open(Wasm::if_);
      }
      write_edge(index, edge.to, nodes);
      if (is_computed) out_.close();
      if (!is_computed && edge.to > index) return;
    }
    if (!logs_every_block_) write_record(block, has_jumped, nodes);
    out_.constant(0);
    if (has_jumped) {
      nodes.write_value(block.target);
    } else {
      out_.constant(block.next);
    }
    out_.access(Wasm::store, address_of(pc_));
  }

  void write_record(const Block& block, bool has_jumped, NodeWriter& nodes) {
    out_.op(Wasm::local_get, RECORDS_END);
    out_.op(Wasm::local_get, STATE);
    out_.constant(block.exit(has_jumped) << 8 * offsetof(Record, exit));
    out_.op(Wasm::add);
    out_.access(Wasm::store, 0);
    if (block.signature_bits != 0) {
      out_.op(Wasm::local_get, RECORDS_END);
      nodes.write_value(block.signature);
      out_.access(Wasm::store, offsetof(Record, signature));
    }
    add_to(RECORDS_END, sizeof(Record));
  }

  // As Memo::look_up does.
  void write_look_up(const Block& block, bool has_jumped, NodeWriter& nodes) {
    uint32_t table = address_of(memo_->row_of(block.exit(has_jumped)));
    out_.op(Wasm::local_get, STATE);
    for (unsigned lowest = 0; lowest < block.signature_bits; lowest += Memo::LEVEL_BITS) {
      out_.access(Wasm::load, std::exchange(table, Memo::address_of_zeros()));
      nodes.write_value(block.signature);
      if (lowest != 0) apply(Wasm::shr_u, lowest);
      if (lowest + Memo::LEVEL_BITS < block.signature_bits) apply(Wasm::bit_and, (1U << Memo::LEVEL_BITS) - 1);
      apply(Wasm::shl, 2);
      out_.op(Wasm::add);
    }
    out_.op(Wasm::local_tee, STATE);
    out_.access(Wasm::load16_u, table + offsetof(Memo::Outcome, cycles));
    out_.op(Wasm::local_get, CYCLES);
    out_.op(Wasm::add);
    out_.op(Wasm::local_set, CYCLES);
    out_.op(Wasm::local_get, STATE);
    out_.access(Wasm::load16_u, table + offsetof(Memo::Outcome, state));
    out_.op(Wasm::local_set, STATE);
  }

  // One that leads backwards is not taken if the fuel is low.
  void write_edge(uint32_t from, uint32_t to, NodeWriter& nodes) {
    if (to <= from) {
      out_.op(Wasm::local_get, FUEL);
      out_.constant(region_->length);
      out_.op(Wasm::ge_s);
      out_.open(Wasm::if_);
    }
    nodes.conditionally([&] { nodes.write_flags(live_flags_[to]); });
    if (to > from) return out_.branch(to);
    if (to < from) {
      out_.constant(to);
      out_.op(Wasm::local_set, ENTRANCE);
    }
    out_.branch(to < from ? DISPATCH : REPEAT);
    out_.close();
  }

  void apply(Wasm opcode, uint32_t constant) {
    out_.constant(constant);
    out_.op(opcode);
  }

  void add_to(Local local, uint32_t amount) {
    out_.op(Wasm::local_get, local);
    apply(Wasm::add, amount);
    out_.op(Wasm::local_set, local);
  }

  const Region* region_;
  const uint32_t* pc_;
  Memo* memo_;
  bool logs_every_block_;
  WasmWriter out_;
  std::vector<Flags> live_flags_;  // On entering each member.
  uint32_t local_count_ = FIRST_TEMPORARY;
};

}  // namespace

WasmWriter Region::translate(const uint32_t& pc, Cache& cache) const {
  return Translator(*this, pc, cache).translate(cache.log());
}

}  // namespace twiddle::fast
