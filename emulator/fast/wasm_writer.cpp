#include "emulator/fast/wasm_writer.h"

#include <algorithm>

namespace twiddle::fast {
namespace {

constexpr uint8_t MORE = 0x80;  // In LEB128.
constexpr uint8_t NO_RESULT = 0x40;
constexpr uint8_t FUNCTION_TYPE = 0x60;
constexpr uint8_t FUNCTION_REFERENCE = 0x70;

enum Section : uint8_t { TYPES = 1, IMPORTS = 2, FUNCTIONS = 3, ELEMENTS = 9, CODE = 10 };
enum Import : uint8_t { TABLE = 1, MEMORY = 2 };

}  // namespace

void WasmWriter::number(uint32_t value) {
  for (; value >= MORE; value >>= 7) bytes_.push_back(value | MORE);
  bytes_.push_back(value);
}

void WasmWriter::signed_number(int64_t value) {
  for (; value < -64 || value >= 64; value >>= 7) bytes_.push_back(value | MORE);
  bytes_.push_back(value & (MORE - 1));
}

void WasmWriter::sized(const WasmWriter& part) {
  number(part.bytes_.size());
  append(part);
}

void WasmWriter::op(Wasm opcode, uint32_t operand) {
  op(opcode);
  number(operand);
}

void WasmWriter::constant(uint32_t value) {
  op(Wasm::constant);
  signed_number(static_cast<int32_t>(value));
}

void WasmWriter::access(Wasm opcode, uint32_t offset) {
  op(opcode, 0);  // No alignment is promised.
  number(offset);
}

void WasmWriter::open(Wasm construct, uint32_t label) {
  op(construct, NO_RESULT);
  labels_.push_back(label);
}

void WasmWriter::close() {
  op(Wasm::end);
  labels_.pop_back();
}

uint32_t WasmWriter::depth_of(uint32_t label) const {
  return std::ranges::find(labels_.rbegin(), labels_.rend(), label) - labels_.rbegin();
}

WasmWriter module_of(std::span<const WasmFunction> functions) {
  constexpr uint8_t I32 = WasmWriter::I32;
  WasmWriter types;
  types.raw({1, FUNCTION_TYPE, 2, I32, I32, 1, I32});
  WasmWriter imports;
  imports.raw({2, 1, 'e', 1, 'm', MEMORY, 0, 0, 1, 'e', 1, 't', TABLE, FUNCTION_REFERENCE, 0, 0});
  WasmWriter declarations;
  WasmWriter elements;
  WasmWriter code;
  for (WasmWriter* section : {&declarations, &elements, &code}) section->number(functions.size());
  for (size_t index = 0; index < functions.size(); index++) {
    declarations.number(0);
    elements.number(0);
    elements.constant(functions[index].slot);
    elements.op(Wasm::end, 1);
    elements.number(index);
    code.sized(functions[index].body);
  }

  WasmWriter module;
  module.raw({0, 'a', 's', 'm', 1, 0, 0, 0});
  const auto add = [&](Section section, const WasmWriter& contents) {
    module.number(section);
    module.sized(contents);
  };
  add(TYPES, types);
  add(IMPORTS, imports);
  add(FUNCTIONS, declarations);
  add(ELEMENTS, elements);
  add(CODE, code);
  return module;
}

}  // namespace twiddle::fast
