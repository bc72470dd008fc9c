// The catalog: every variant of every operation, and how to find one.

import type { Cpu } from '../../emulator/boards.ts';
import { suggestion } from '../assembler/index.ts';
import { TwiddleError } from '../errors.ts';
import { findCpu, FPGA, isFpga } from '../machine/index.ts';
import { checkOptions, checkText } from '../misuse.ts';
import { CIRCUITS } from './fpga/circuits.ts';
import type { Operation, Picture, Variant } from './operation.ts';
import { topicOf, type Topic } from './topics.ts';

/** Each file of operations/ gives one operation, or a family of them. */
const FILES = import.meta.glob<Operation | Operation[]>(['./operations/*.ts', '!**/*.test.ts'], {
  eager: true,
  import: 'default',
});
const OPERATIONS = Object.values(FILES)
  .flat()
  .filter(({ variants }) => variants.length > 0);

export interface Entry {
  /** `subject/operation/variant`. Together with the CPU it is unique. */
  readonly id: string;
  readonly cpu: Cpu;
  /** Relative to the package's root. */
  readonly source: string;
  readonly picture: Picture;
  readonly topic: Topic;
  readonly operation: Operation;
  readonly variant: Variant;
}

/** The software. `CIRCUITS` has the hardware. */
export const CATALOG: readonly Entry[] = OPERATIONS.flatMap((operation) =>
  operation.variants.map((variant) => ({
    id: `${operation.id}/${variant.name}`,
    cpu: variant.cpu,
    source: `native/${variant.source}`,
    picture: variant.picture ?? operation.picture,
    topic: topicOf(operation.id),
    operation,
    variant,
  })),
);

/** What `twiddle-lab list` shows of an entry. */
export interface Summary {
  readonly id: string;
  readonly cpu: Cpu | typeof FPGA;
  readonly constantTime: boolean;
  readonly source: string;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

/** The entries whose id contains `pattern`, in which `*` stands for any text. */
export function list(options: { pattern?: string; cpu?: string } = {}): Summary[] {
  checkOptions(options);
  const cpu = options.cpu === undefined ? undefined : isFpga(options.cpu) ? FPGA : findCpu(options.cpu);
  const pieces = (options.pattern ?? '').toLowerCase().split('*');
  const matches = (id: string): boolean => {
    let from = 0;
    return pieces.every((piece) => {
      const found = id.indexOf(piece, from);
      from = found + piece.length;
      return found >= 0;
    });
  };
  return [...CATALOG, ...CIRCUITS]
    .filter((entry) => matches(entry.id) && (cpu ?? entry.cpu) === entry.cpu)
    .map((entry) => {
      const {
        id,
        cpu,
        source,
        operation: { inputs, outputs },
      } = entry;
      return { id, cpu, constantTime: entry.cpu === FPGA || entry.variant.constantTime, source, inputs, outputs };
    });
}

const listOf = (names: readonly string[]): string => [...new Set(names)].join(', ');

function refuseOperation(id: string, wanted: string): never {
  const subjectOf = (name: string): string => name.split('/')[0]!;
  const ids = OPERATIONS.map((operation) => operation.id);
  const related = ids.filter((each) => subjectOf(each) === subjectOf(wanted));
  const choices = related.length > 0 ? `It has ${listOf(related)}` : `Its subjects are ${listOf(ids.map(subjectOf))}`;
  const nearest = suggestion(wanted.split('/', 2).join('/'), ids);
  throw new TwiddleError('usage', `The catalog has no "${id}"${nearest || `. ${choices}.`}`);
}

/** An id without a variant means the fastest constant-time one for the CPU. */
export function findEntry(id: string, cpuName: string): Entry {
  const cpu = findCpu(cpuName);
  const wanted = checkText('The id', id).toLowerCase();
  const siblings = CATALOG.filter(({ operation }) => `${wanted}/`.startsWith(`${operation.id}/`));
  if (siblings.length === 0) refuseOperation(id, wanted);
  const available = siblings.filter((entry) => entry.cpu === cpu);
  const isDefault = (entry: Entry): boolean => wanted === entry.operation.id && entry.variant.constantTime;
  const entry = available.find((each) => each.id === wanted || isDefault(each));
  if (entry) return entry;
  const alternatives =
    available.length > 0
      ? `Its variants there are ${listOf(available.map((each) => each.variant.name))}`
      : `It is there for ${listOf(siblings.map((each) => each.cpu))}`;
  throw new TwiddleError('usage', `The catalog has no "${id}" for ${cpu}. ${alternatives}.`);
}

/** For the end of a message that an entry does not fit its chip. The default is the fastest, and often the largest. */
export function suggestOthers({ operation, variant, cpu }: Entry): string {
  const others = operation.variants.filter((other) => other.cpu === cpu && other !== variant);
  return others.length > 0 ? ` Another variant may need less: ${listOf(others.map(({ name }) => name))}.` : '';
}
