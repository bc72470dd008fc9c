// WebAssembly's binary format, as far as translations need it (WebAssembly Core Specification, chapter 5).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace twiddle::fast {

enum class Wasm : uint8_t {
  unreachable = 0x00,
  block = 0x02,
  loop = 0x03,
  if_ = 0x04,  // NOLINT(readability-identifier-naming)
  end = 0x0b,
  br = 0x0c,
  br_table = 0x0e,
  return_ = 0x0f,  // NOLINT(readability-identifier-naming)
  select = 0x1b,
  local_get = 0x20,
  local_set = 0x21,
  local_tee = 0x22,
  load = 0x28,
  load8_u = 0x2d,
  load16_u = 0x2f,
  store = 0x36,
  store8 = 0x3a,
  store16 = 0x3b,
  constant = 0x41,
  i64_constant = 0x42,
  eqz = 0x45,
  eq = 0x46,
  lt_u = 0x49,
  gt_u = 0x4b,
  ge_s = 0x4e,
  clz = 0x67,
  add = 0x6a,
  sub = 0x6b,
  mul = 0x6c,
  div_u = 0x6e,
  bit_and = 0x71,
  bit_or = 0x72,
  bit_xor = 0x73,
  shl = 0x74,
  shr_s = 0x75,
  shr_u = 0x76,
  rotr = 0x78,
  i64_mul = 0x7e,
  i64_shr_u = 0x88,
  wrap_i64 = 0xa7,
  i64_extend_s = 0xac,
  i64_extend_u = 0xad,
};

class WasmWriter {
 public:
  static constexpr uint8_t I32 = 0x7f;

  std::span<const uint8_t> bytes() const { return bytes_; }

  void raw(std::initializer_list<uint8_t> bytes) { bytes_.insert(bytes_.end(), bytes); }
  void number(uint32_t value);
  void signed_number(int64_t value);
  void append(const WasmWriter& part) { bytes_.insert(bytes_.end(), part.bytes_.begin(), part.bytes_.end()); }
  // Its size, and then its bytes.
  void sized(const WasmWriter& part);

  void op(Wasm opcode) { bytes_.push_back(static_cast<uint8_t>(opcode)); }
  void op(Wasm opcode, uint32_t operand);
  void constant(uint32_t value);
  void access(Wasm opcode, uint32_t offset);

  // Branches name a construct by the label that it was opened with.
  void open(Wasm construct, uint32_t label = UINT32_MAX);
  void close();
  void branch(uint32_t label) { op(Wasm::br, depth_of(label)); }
  uint32_t depth_of(uint32_t label) const;

 private:
  std::vector<uint8_t> bytes_;
  std::vector<uint32_t> labels_;
};

struct WasmFunction {
  uint32_t slot;
  WasmWriter body;
};

// Imports the emulator's memory and table as e.m and e.t, and puts each function into its slot of the table. They all
// have the type of RegionCode.
WasmWriter module_of(std::span<const WasmFunction> functions);

}  // namespace twiddle::fast
