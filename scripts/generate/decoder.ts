// Turns an encoding table into C++: the decoded instruction, the decoder, and the switch that calls the semantics.

import type { EncodingTable } from '../../emulator/isa/encoding.ts';
import { layOut, type FieldLayout, type Layout, type Slice } from '../../emulator/isa/layout.ts';
import type { Term } from '../../emulator/isa/rules.ts';
import { hex } from '../../library/hex.ts';

const opsOf = (table: EncodingTable): string[] => [...new Set(table.encodings.map(({ op }) => op))];
const membersOf = (table: EncodingTable, field: string): readonly string[] => table.fields[field]!.into ?? [field];

function memberDeclarations(table: EncodingTable, layouts: readonly Layout[]): string[] {
  const encoded = layouts.flatMap((layout) => layout.fields);
  const declarations = Object.entries(table.fields).flatMap(([name, { kind }]) =>
    membersOf(table, name).map((member): [string, string] => {
      const isWide = encoded.some((field) => field.width > 8 && membersOf(table, field.name).includes(member));
      const initial = kind === 'register' ? 'NO_REGISTER' : '0';
      return [member, `  ${isWide ? 'uint32_t' : 'uint8_t'} ${member} = ${initial};`];
    }),
  );
  return [...new Map(declarations).values()].sort();
}

function termText(term: Term): string {
  if (typeof term === 'object') return `(${termText(term[0])} ${term[1]} ${termText(term[2])})`;
  return typeof term === 'number' ? `${term}U` : term;
}

const sliceText = ({ wordBit, fieldBit, width }: Slice): string => `(bits(word, ${wordBit}, ${width}) << ${fieldBit})`;

function fieldDefinition({ name, slices, width, signed, bias }: FieldLayout): string {
  const joined = slices.map(sliceText).join(' | ');
  return `const uint32_t ${name} = ${signed ? `sign_extend(${joined}, ${width})` : `(${joined})`} + ${bias};`;
}

/** Bits of a field that appear twice must agree. */
function agreementChecks({ name, slices, bias }: FieldLayout): string[] {
  const covered = new Set(
    slices.flatMap(({ fieldBit, width }) => Array.from({ length: width }, (_, i) => fieldBit + i)),
  );
  if (covered.size === slices.reduce((sum, { width }) => sum + width, 0)) return [];
  return slices.map(
    ({ wordBit, fieldBit, width }) =>
      `bits(word, ${wordBit}, ${width}) == bits(${name} - ${bias}, ${fieldBit}, ${width})`,
  );
}

function rowText(table: EncodingTable, { encoding, mask, match, fields }: Layout): string {
  const conditions = [
    ...fields.flatMap(agreementChecks),
    ...(encoding.rules ?? []).map(({ holds }) => `${termText(holds)} != 0`),
  ];
  const values = [...Object.entries(encoding.implies ?? {}), ...fields.map(({ name }) => [name, name] as const)];
  const assignments = values.flatMap(([name, value]) => membersOf(table, name).map((to) => `op.${to} = ${value};`));
  if (encoding.syntax.includes('{c}')) assignments.push('op.takes_condition = true;');
  return `    // ${encoding.syntax}
    {${hex(mask)}, ${hex(match)}, []([[maybe_unused]] uint32_t word, Fields& op) {
      ${fields.map(fieldDefinition).join('\n      ')}
      if (!(${conditions.join(' && ') || 'true'})) return false;
      op.op = Op::${encoding.op}; op.needs = Feature::${encoding.needs}; ${assignments.join(' ')}
      return true;
    }},`;
}

/** File names and contents for the instruction set whose C++ namespace is `name`. */
export function decoderFiles(name: string, table: EncodingTable): [string, string][] {
  const layouts = table.encodings.map((encoding) => layOut(encoding, table));
  // A function for each row, since a browser compiles only those that are called.
  const matcher = (bytes: number): string => `bool match_${8 * bytes}(uint32_t word, Fields& op) {
  static constexpr Row ROWS[] = {
${layouts.flatMap((layout) => (layout.bytes === bytes ? rowText(table, layout) : [])).join('\n')}
  };
  for (const Row& row : ROWS) {
    if ((word & row.mask) == row.match && row.fill(word, op)) return true;
  }
  return false;
}`;
  const header = `#pragma once
#include "emulator/core/machine.h"
#include "generated/boards.h"

namespace twiddle::${name} {
enum class Op : uint8_t { ${opsOf(table).join(', ')} };
constexpr unsigned OP_COUNT = ${opsOf(table).length};

struct Fields {
${memberDeclarations(table, layouts).join('\n')}
  Op op{};
  Feature needs{};
  bool takes_condition = false;
};

// Each fills in \`op\` from the first row of its width that defines \`word\`, if there is one.
bool match_16(uint32_t word, Fields& op);
bool match_32(uint32_t word, Fields& op);
}

#define TWIDDLE_FOR_EACH_${name.toUpperCase()}_OP(X) ${opsOf(table)
    .map((op) => `X(${op})`)
    .join(' ')}
`;
  const source = `#include "generated/${name}_fields.h"

namespace twiddle::${name} {
struct Row {
  uint32_t mask;
  uint32_t match;
  bool (*fill)(uint32_t word, Fields& op);
};

${matcher(2)}

${matcher(4)}
}
`;
  return [
    [`${name}_fields.h`, header],
    [`${name}_fields.cpp`, source],
  ];
}
