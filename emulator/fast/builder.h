// Makes a block out of what the semantics do to symbols. Each core wraps it in a machine.
//
// A block is built at a moment when it is about to run, so every symbol also has its value for that run. This tells
// where the accesses go, and whether an instruction does something that blocks leave to the stepper.
#pragma once

#include <array>
#include <unordered_map>

#include "emulator/fast/block.h"
#include "emulator/fast/constraints.h"
#include "emulator/fast/graph.h"
#include "emulator/fast/zones.h"

namespace twiddle::fast {

// What is known of an address of code.
struct Habits {
  // Of the instruction that was there last.
  struct Seen {
    uint32_t word = 0;
    uint32_t windows = 0;  // A bit for each that it has accessed.
    bool is_misaligned = false;
    bool needs_stepper = false;
  };

  Seen seen;
  bool is_shunned = false;         // Blocks that start here have been abandoned or overwritten too often.
  bool starts_long_block = false;  // Other blocks stop here rather than repeat it.
  uint8_t setbacks = 0;
};

using HabitsByAddress = std::unordered_map<uint32_t, Habits>;

// A small number that timing depends on: a constant, or some bits of a record's signature.
struct Observation {
  uint8_t constant = 0;
  uint8_t lowest = 0;
  uint8_t width = 0;

  uint32_t in(uint32_t signature) const { return width == 0 ? constant : bits(signature, lowest, width); }
};

// Guest bytes that have been found in the emulator's memory.
struct Access {
  Symbol host;
  uint32_t offset = 0;  // From `host`.
  Symbol zone;
  Symbol misalignment;
  bool is_constant = false;
};

struct AccessRequest {
  Graph::Sum address;
  uint32_t bytes;
  uint32_t alignment;
  bool is_store;
};

class Builder {
 public:
  // The words of the core's state that blocks use lie within this many of its start.
  static constexpr size_t STATE_WORDS = 128;

  Builder(Progress& progress, Zones& zones, HabitsByAddress& habits, const Constraints& constraints)
      : progress_(&progress), zones_(&zones), habits_(&habits), constraints_(&constraints) {}

  // Starts a block of at most `limit` instructions where the core stands.
  void start(uint32_t limit);
  // Whether the block takes another instruction. Asking also says that it could end here.
  bool continues();
  // If an instruction did not fit, how many the block can have, for the next `start`.
  std::optional<uint32_t> shorter_limit() const { return is_spoilt_ ? std::optional(whole_count_) : std::nullopt; }
  Block finish(uint32_t number);

  const Zones& zones() const { return *zones_; }
  uint32_t pc() const { return block_.next; }
  // The instruction at `pc`, which has no effect where `condition` is 0.
  void begin_instruction(uint32_t bytes, Symbol condition = 1);
  // For an instruction that matters without being run.
  void depend_on(AddressRange code);
  // The block must end before this instruction.
  void refuse() { is_spoilt_ = true; }
  bool has_jumped_for_certain() const { return has_jumped_; }

  Symbol get(const uint32_t& word, uint32_t possible_bits);
  void set(const uint32_t& word, uint32_t possible_bits, Symbol value);
  void jump_if(Symbol condition, Symbol target, Arrival arrival);
  // Leaves the instruction to the stepper whenever `condition` is not 0.
  void guard_against(Symbol condition);
  void note_stack(Symbol lowest_in_use);

  Graph::Sum split(Symbol address, uint32_t mask = ~0U) { return graph_.split(address, mask); }
  Access locate(const AccessRequest& request);
  Symbol load(const Access& access, uint32_t offset, unsigned bytes);
  void store(const Access& access, uint32_t offset, unsigned bytes, Symbol value);

  // Reads a table of the emulator's own.
  Symbol look_up(const uint8_t* table, Symbol index, uint32_t possible_bits);
  // Adds a value to the signature, unless it is a constant.
  Observation observe(Symbol value);

 private:
  struct Variable {
    bool is_known = false;
    Symbol initial;  // A constant until it has been read.
    Symbol value;
    NodeIndex last_set = 0;
  };

  // Accesses at small distances from one base share a guard, which widens as they come.
  struct Group {
    Symbol base;
    AddressRange range;
    uint32_t first_offset;
    int32_t lowest;  // Relative to the first access.
    int32_t end;
    Symbol host;
    NodeIndex guard;
  };

  struct Written {
    uint32_t address;
    uint32_t bytes;
    uint32_t value;
  };

  void refuse_call();
  Variable& variable_for(const uint32_t& word);

  // accesses.cpp
  Access locate_in(const Window& window, const AccessRequest& request);
  Access locate_among(uint32_t windows, const AccessRequest& request);
  Group& group_for(const Window& window, const AccessRequest& request);
  void mark_dirty(Symbol host, uint32_t offset);

  Progress* progress_;
  Zones* zones_;
  HabitsByAddress* habits_;
  const Constraints* constraints_;
  Graph graph_;

  Block block_;
  std::array<Variable, STATE_WORDS> variables_;
  std::vector<Group> groups_;
  std::vector<Written> written_;  // In the run that is about to happen.
  Symbol jump_condition_;
  Symbol jump_target_;
  Symbol signature_;
  std::vector<std::pair<Symbol, Observation>> observed_;
  uint32_t limit_ = 0;
  uint32_t whole_count_ = 0;
  bool is_spoilt_ = false;

  // Of the present instruction.
  Habits::Seen* seen_ = nullptr;
  Symbol condition_;
  bool has_jumped_ = false;
  bool has_set_ = false;

  // Where an access goes when its condition fails.
  std::array<uint32_t, 32> nowhere_{};
};

}  // namespace twiddle::fast
