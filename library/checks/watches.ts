// The points of a program at which the emulator checks something: its functions and annotations.

import { CPUS } from '../../emulator/boards.ts';
import { WATCH_KINDS } from '../../emulator/checks/protocol.ts';
import type { Annotation, Bounds, Formula, Place, Statement, ValueType } from '../assembler/index.ts';
import { boundsOf } from '../catalog/contract.ts';
import type { Program } from '../machine/index.ts';
import { formulaWords, isPlace, NO_PLACE, placeWords, wide } from './formulas.ts';
import { isContractLine, type ContractLine, type Subject } from './subject.ts';

/** These are by definition the low part of a product, though the methods that use them read them as signed. */
const RESIDUES = new Set(['quotient', 'fraction', 'product_low']);

const UNSIGNED: ValueType = { signed: false, bits: 32 };

export type Quantity = Extract<Statement, { type: ValueType }>;

/** The annotations that say the same thing on one line, whose values are tallied together. */
export interface Tally {
  readonly annotation: Annotation;
  /** What its values must stay inside, if anything. */
  readonly limits?: Bounds;
}

interface Watch {
  readonly kind: (typeof WATCH_KINDS)[number];
  readonly address: number;
  readonly annotation?: Annotation;
}

const mayWrap = ({ name, type }: Quantity): boolean => !type.signed || RESIDUES.has(name);

/** An unsigned register matters without bounds too: it says that a wrap there was meant. */
function isWorthWatching({ statement }: Annotation): boolean {
  if (statement.form !== 'let') return statement.form !== 'begin' && statement.form !== 'end';
  // The assembler makes these from the names of registers. They say nothing of a type.
  if (statement.name.startsWith('.')) return false;
  if (statement.bounds) return true;
  const { type, value } = statement;
  return type.length === undefined && (type.signed || value.kind === 'registers' || value.kind === 'lane');
}

/** Names with two underscores belong to the compiler, whose routines have conventions of their own. */
function publicFunctionsOf({ elf }: Program): Map<string, number> {
  const functions = elf.symbols.filter(
    ({ name, binding, section, type }) =>
      binding !== 'local' &&
      type !== 'object' &&
      !name.startsWith('__') &&
      section !== 'absolute' &&
      elf.sections[section]!.flags.executable,
  );
  return new Map(functions.map(({ name, address }) => [name, address]));
}

/** A function that has been replaced or edited is still held to the catalog's contract. */
function inheritedLines({ program, original }: Subject): ContractLine[] {
  if (program === original) return [];
  const addresses = publicFunctionsOf(program);
  const names = new Map([...publicFunctionsOf(original)].map(([name, address]) => [address, name]));
  const textOf = ({ address, statement }: Annotation): string =>
    JSON.stringify([address, statement], (_, item: unknown) => (typeof item === 'bigint' ? `${item}` : item));
  const own = new Set(program.annotations.filter(isContractLine).map(textOf));
  return original.annotations.filter(isContractLine).flatMap((line) => {
    const address = addresses.get(names.get(line.address) ?? '');
    return address === undefined || own.has(textOf({ ...line, address })) ? [] : { ...line, address };
  });
}

function watchesOf(subject: Subject): Watch[] {
  const { program, symbol } = subject;
  const annotations = [...program.annotations.filter(isWorthWatching), ...inheritedLines(subject)];
  const functions = new Set([
    program.addressOf(symbol),
    ...annotations.filter(isContractLine).map((each) => each.address),
  ]);
  const callees = new Set([...publicFunctionsOf(program).values()].filter((address) => !functions.has(address)));
  const kinds = { in: 'input', out: 'output', let: 'value', public: 'declassification' } as const;
  return [
    ...[...functions].map((address): Watch => ({ kind: 'function', address })),
    ...[...callees].map((address): Watch => ({ kind: 'callee', address })),
    ...annotations.map((annotation): Watch => {
      const kind = kinds[annotation.statement.form as keyof typeof kinds];
      return { kind, address: annotation.address, annotation };
    }),
  ];
}

export class Watches {
  readonly all: readonly Watch[];
  readonly tallies: Tally[] = [];
  /** In the format of wasm/abi/checks.h. */
  readonly words: Uint32Array;
  readonly #registerBits: number;
  readonly #tallyNumbers = new Map<string, number>();
  #scope = new Map<string, number>();
  #scopeAddress = -1;

  constructor(subject: Subject) {
    this.#registerBits = CPUS[subject.program.board.cpu].registerBits;
    this.all = watchesOf(subject);
    const words = [this.all.length];
    for (const [number, { kind, address, annotation }] of this.all.entries()) {
      words.push(WATCH_KINDS.indexOf(kind), address, Number(annotation?.aboveLabel ?? false));
      words.push(...(annotation ? this.#wordsOf(annotation, number) : [0, ...this.#valueWords()]));
    }
    this.words = Uint32Array.from(words);
  }

  #wordsOf(annotation: Annotation, number: number): number[] {
    const statement = annotation.statement as Quantity | Extract<Statement, { form: 'public' }>;
    if (statement.form === 'public') {
      const bytes = statement.bytes ?? { kind: 'constant', value: BigInt(this.#registerBits / 8) };
      return [this.#tally(annotation, statement.reason), ...this.#valueWords(undefined, statement.place, bytes)];
    }
    if (statement.form === 'in') {
      if (annotation.address !== this.#scopeAddress) this.#scope = new Map();
      this.#scopeAddress = annotation.address;
      this.#scope.set(statement.name, number);
    }
    const { form, name, type, bounds } = statement;
    const limits = bounds ?? (mayWrap(statement) ? undefined : boundsOf(statement));
    const tally = this.#tally(annotation, `${form} ${name} ${type.bits} ${bounds?.low} ${bounds?.high}`, limits);
    const value = form === 'let' ? statement.value : statement.place;
    return [
      tally,
      ...(isPlace(value) ? this.#valueWords(statement, value) : this.#valueWords(statement, undefined, value)),
    ];
  }

  #valueWords(quantity?: Quantity, place?: Place, formula?: Formula): number[] {
    const type = quantity?.type ?? UNSIGNED;
    const { low, high } = boundsOf(quantity ?? { type });
    const registerBits = this.#registerBits;
    return [
      ...[type.bits, Number(type.signed), Number(!quantity || mayWrap(quantity)), type.length ?? 0],
      ...wide(low),
      ...wide(high),
      ...(place ? placeWords(place, type, registerBits) : NO_PLACE),
      ...formulaWords(formula, { type, registerBits, scope: this.#scope }),
    ];
  }

  #tally(annotation: Annotation, meaning: string, limits?: Bounds): number {
    const key = `${annotation.file}:${annotation.line} ${meaning}`;
    if (!this.#tallyNumbers.has(key)) this.#tallyNumbers.set(key, this.tallies.push({ annotation, limits }) - 1);
    return this.#tallyNumbers.get(key)!;
  }
}
