// The directives that decide which lines are read next: macros, repetitions and includes.

import type { Assembly, Directive, Directives } from '../assembly.ts';
import { bindArguments, readArgument, readParameters, readTightly, type Macro } from '../macros/arguments.ts';
import type { Substitutions } from '../macros/substitute.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, quote, type SourceLine, type Spot } from '../text/line.ts';
import { readString } from '../text/strings.ts';

export function callMacro(macro: Macro, cursor: Cursor, assembly: Assembly, spot: Spot): void {
  const values = bindArguments(macro, cursor, spot, assembly.dialect.punctuation);
  assembly.budget.steps.spend(values.size, spot);
  const substitutions = { values, count: assembly.macroCallCount++ };
  const call = { macro: macro.name, line: spot.line };
  assembly.input.expand({ body: macro.body, rounds: 1, substitutions: () => substitutions, call }, spot);
}

const defineMacro: Directive = (cursor, { macros, input, dialect }, spot) => {
  const nameSpot = cursor.spot();
  const name = cursor.expectName('the name of the macro');
  if (macros.has(name.toLowerCase())) {
    fail(nameSpot, `the macro ${quote(name)} is already defined: remove it first with \`.purgem\``);
  }
  cursor.take(',');
  const parameters = readParameters(cursor, dialect.punctuation);
  const body = input.takeBody(spot, ['.macro'], '.endm');
  macros.set(name.toLowerCase(), { name, parameters, body, calls: new Map() });
};

function takeRepeatedBody({ input }: Assembly, spot: Spot): SourceLine[] {
  return input.takeBody(spot, ['.rept', '.irp', '.irpc'], '.endr');
}

const repeat: Directive = (cursor, assembly, spot) => {
  const rounds = assembly.readCount(cursor, 'the number of repetitions');
  assembly.input.expand({ body: takeRepeatedBody(assembly, spot), rounds, call: spot.line.call }, spot);
};

/** With no values, the body is read once, with the variable empty. */
function iterate(readValues: (cursor: Cursor, assembly: Assembly) => string[]): Directive {
  return (cursor, assembly, spot) => {
    const name = cursor.expectName('the name of the variable');
    cursor.take(',');
    const values = readValues(cursor, assembly);
    const substitutions = (round: number): Substitutions => ({
      values: new Map<string, string>().set(name, values[round] ?? ''),
      count: assembly.macroCallCount,
    });
    const body = takeRepeatedBody(assembly, spot);
    assembly.input.expand({ body, rounds: Math.max(values.length, 1), substitutions, call: spot.line.call }, spot);
  };
}

function readList(cursor: Cursor, { dialect }: Assembly): string[] {
  const values: string[] = [];
  for (; !cursor.atEnd; cursor.take(',')) values.push(readArgument(cursor, dialect.punctuation));
  return values;
}

function readCharacters(cursor: Cursor, { dialect }: Assembly): string[] {
  return [
    ...(cursor.next === '"' ? cursor.expectQuoted() : readTightly(cursor, dialect.punctuation).replaceAll(' ', '')),
  ];
}

export const MACROS: Directives = {
  '.macro': defineMacro,
  '.endm': (_, __, spot) => fail(spot, 'this `.endm` has no `.macro`'),
  '.exitm': (_, { input }, spot) => input.exitExpansion(spot),
  '.purgem': (cursor, { macros }) => cursor.forEachItem(() => macros.delete(cursor.expectName().toLowerCase())),
  '.rept': repeat,
  '.irp': iterate(readList),
  '.irpc': iterate(readCharacters),
  '.endr': (_, __, spot) => fail(spot, 'this `.endr` has no `.rept`, `.irp` or `.irpc`'),
  '.include': (cursor, { input }) => {
    const spot = cursor.spot();
    input.include(readString(cursor), spot);
  },
  '.end': (_, { input }) => input.stop(),
};
