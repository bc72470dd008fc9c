import { COMMON_SECTION, type ObjectSymbol } from '../../elf/index.ts';
import type { Assembly, Directive, Directives } from '../assembly.ts';
import { failAsDefined, isDefined, type AssemblySymbol } from '../expressions/symbols.ts';
import { isDigit } from '../text/characters.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, type Spot } from '../text/line.ts';
import { advanceTo, padTo, readAlignment } from './padding.ts';
import { named } from './remarks.ts';

/** `NAME = VALUE`, with the cursor on the `=`. */
export function assignSymbol(name: string, cursor: Cursor, assembly: Assembly, spot: Spot): void {
  if (isDigit(name.charCodeAt(0))) fail(spot, 'the name of a symbol may not start with a digit');
  cursor.expect('=');
  if (name === '.') advanceTo(cursor, assembly, spot);
  else assignValue(name, cursor, assembly, spot);
}

function assignValue(name: string, cursor: Cursor, assembly: Assembly, spot: Spot): AssemblySymbol {
  const valueSpot = cursor.spot();
  return assembly.symbols.assign(name, assembly.resolver.simplify(assembly.readExpression(cursor), valueSpot), spot);
}

/** `NAME, VALUE` */
export function readAssignment(cursor: Cursor, assembly: Assembly): AssemblySymbol {
  const spot = cursor.spot();
  return assignValue(cursor.once(readNameAndComma), cursor, assembly, spot);
}

function readNameAndComma(cursor: Cursor): string {
  if (cursor.peekWord() === '.') fail(cursor, 'to move on in the section, write `.org` or `. =`');
  const name = cursor.expectName();
  cursor.expect(',');
  return name;
}

function readSymbol(cursor: Cursor, { symbols }: Assembly): AssemblySymbol {
  const spot = cursor.spot();
  return symbols.findOrAdd(cursor.expectName(), spot);
}

function readNewSymbol(cursor: Cursor, assembly: Assembly): AssemblySymbol {
  const spot = cursor.spot();
  const symbol = readSymbol(cursor, assembly);
  if (isDefined(symbol)) failAsDefined(symbol, spot);
  return symbol;
}

function forEachSymbol(change: (symbol: AssemblySymbol, assembly: Assembly) => void): Directive {
  return (cursor, assembly) => cursor.forEachItem(() => change(readSymbol(cursor, assembly), assembly));
}

const TYPE_NAME = /[%@#]?\s*\w+|"\w+"/y;
const TYPES = new Map<string, ObjectSymbol['type']>([
  ['function', 'function'],
  ['STT_FUNC', 'function'],
  ['object', 'object'],
  ['STT_OBJECT', 'object'],
  ['notype', 'none'],
  ['STT_NOTYPE', 'none'],
]);

const setType: Directive = (cursor, assembly) => {
  const symbol = readSymbol(cursor, assembly);
  cursor.take(',');
  const spot = cursor.spot();
  const written = cursor.takeMatch(TYPE_NAME) ?? '';
  symbol.type = TYPES.get(written.replace(/\W/g, '')) ?? fail(spot, 'expected `%function`, `%object` or `%notype`');
};

const setSize: Directive = (cursor, assembly) => {
  const symbol = readSymbol(cursor, assembly);
  cursor.expect(',');
  const spot = cursor.spot();
  const size = assembly.readExpression(cursor);
  assembly.afterLayout(spot, () => (symbol.size = Number(BigInt.asUintN(32, assembly.resolver.number(size, spot)))));
};

/** Zeroed storage. A local one follows the rest of .bss; the linker lets files share the others. */
function common(isAlwaysLocal: boolean): Directive {
  return (cursor, assembly, spot) => {
    const { sections, budget } = assembly;
    const symbol = readNewSymbol(cursor, assembly);
    cursor.expect(',');
    const size = assembly.readCount(cursor, 'the size');
    const isLocal = isAlwaysLocal || assembly.localNames.has(symbol.name);
    const alignment = cursor.take(',') ? readAlignment(cursor, assembly) : usualAlignment(size, isAlwaysLocal, isLocal);
    budget.bytes.spend(size, spot);
    Object.assign(symbol, { type: 'object', size, binding: isLocal ? symbol.binding : 'global' });
    assembly.finalSteps.push(() => {
      sections.enter(isLocal ? sections.named('.bss') : sections.add(COMMON_SECTION, 'zeroed'));
      padTo(alignment, assembly, spot);
      assembly.symbols.defineLabel(symbol.name, assembly.section.here(), spot);
      assembly.section.fixed.reserve(size);
    });
  };
}

function usualAlignment(size: number, isLcomm: boolean, isLocal: boolean): number {
  if (isLcomm) return [8, 4, 2].find((alignment) => size >= alignment) ?? 1;
  return isLocal ? 1 : ([1, 2, 4, 8].find((alignment) => size <= alignment) ?? 16);
}

export const SYMBOLS: Directives = {
  ...named('.equ .set', readAssignment),
  '.equiv': (cursor, assembly) => {
    const { offset } = cursor;
    readNewSymbol(cursor, assembly);
    cursor.offset = offset;
    readAssignment(cursor, assembly);
  },
  ...named(
    '.global .globl',
    forEachSymbol((symbol) => (symbol.binding = symbol.binding === 'weak' ? 'weak' : 'global')),
  ),
  '.weak': forEachSymbol((symbol) => (symbol.binding = 'weak')),
  '.local': forEachSymbol((symbol, { localNames }) => {
    symbol.binding = 'local';
    localNames.add(symbol.name);
  }),
  ...named(
    '.hidden .internal .protected',
    forEachSymbol((symbol) => (symbol.isHidden = true)),
  ),
  // Whatever is not defined is external anyway.
  '.extern': (cursor) => void cursor.takeRest(),
  '.type': setType,
  '.size': setSize,
  '.comm': common(false),
  '.lcomm': common(true),
};
