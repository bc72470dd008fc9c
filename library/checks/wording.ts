// What the emulator has seen, in words.

import { CPUS } from '../../emulator/boards.ts';
import { registerNames } from '../assembler/index.ts';
import { byteLength } from '../catalog/contract.ts';
import { hex } from '../hex.ts';
import type { Sighting } from './inspection.ts';
import { holds, type Buffer, type Layout } from './layout.ts';
import type { FindingKind, Step } from './model.ts';
import type { Subject } from './subject.ts';
import type { Quantity, Watches } from './watches.ts';

const ARGUMENT_ORIGINS = 0xfffffe00;
const REGISTER_ORIGINS = 0xffffff00;
const FIRST_CELL = 32;
const FLAGS = { thumb: ['N', 'Z', 'C', 'V', 'Q', 'GE'], avr: ['C', 'Z', 'N', 'V', 'S', 'H', 'T'] };
/** That of s0. */
export const FIRST_FLOAT_SLOT = 48;

export const KINDS: Readonly<Record<Sighting['cause'], FindingKind>> = {
  'secret-branch': 'secret-branch',
  'secret-address': 'secret-address',
  'secret-product': 'secret-latency',
  'secret-division': 'secret-latency',
  'secret-condition': 'secret-latency',
  'undefined-branch': 'uninitialised',
  'undefined-address': 'uninitialised',
  'undefined-register': 'uninitialised',
  'undefined-memory': 'uninitialised',
  'read-outside': 'out-of-bounds',
  'write-outside': 'out-of-bounds',
  clobbered: 'clobbered-register',
  'not-zero': 'clobbered-register',
  'unbalanced-stack': 'clobbered-register',
  'misaligned-stack': 'clobbered-register',
  range: 'range',
  overflow: 'overflow',
  'listed-sum': 'overflow',
};

export interface Scene {
  readonly subject: Subject;
  readonly watches: Watches;
  readonly layout: Layout;
  readonly signed?: number;
  readonly functionAt: (address: number) => string;
}

const bytesText = (count: number): string => `${count} ${count === 1 ? 'byte' : 'bytes'}`;

/** The slots of the flags, by name. */
export function flagSlots({ program }: Subject): [string, number][] {
  return FLAGS[CPUS[program.board.cpu].instructionSet].map((name, index) => [name, FIRST_CELL + index]);
}

function slotName(slot: number, subject: Subject): string {
  if (slot >= FIRST_FLOAT_SLOT) return `s${slot - FIRST_FLOAT_SLOT}`;
  if (slot >= FIRST_CELL) return `the ${flagSlots(subject)[slot - FIRST_CELL]![0]} flag`;
  return registerNames(CPUS[subject.program.board.cpu].instructionSet)[slot]!;
}

function elementName({ address, role: { name, parameters } }: Buffer, at: number): string {
  const type = parameters[0]?.type;
  if (!type) return `byte ${at - address} of ${name}`;
  return `${name}[${Math.floor((at - address) / byteLength({ ...type, length: 1 }))}]`;
}

/** Where a secret or an undefined value began. */
export function originText(origin: number, { subject, layout }: Scene): string {
  if (origin >= REGISTER_ORIGINS) return `what the caller left in ${slotName(origin - REGISTER_ORIGINS, subject)}`;
  if (origin >= ARGUMENT_ORIGINS) return subject.roles[origin - ARGUMENT_ORIGINS]!.name;
  const buffer = layout.buffers.findLast((each) => holds(each, origin));
  return buffer ? elementName(buffer, origin) : 'a part of the stack that has not been written';
}

/** By whatever is nearest. */
function strayText({ value, detail: stack }: Sighting, { layout }: Scene): string {
  const address = Number(value);
  if (stack === 0) return `at ${hex(address)}, as through a null pointer`;
  const near = layout.buffers.map(({ address: start, bytes, role }): [number, string] => {
    const offset = address - start;
    return [
      offset < 0 ? -offset : offset - bytes,
      `at offset ${offset} of ${role.name}, which has ${bytesText(bytes)}`,
    ];
  });
  const onStack =
    address < stack
      ? `${bytesText(stack - address)} below the top of the stack, where an interrupt may write`
      : `${bytesText(address - stack)} up the stack, in its caller's frame`;
  const [distance, text] = [...near, [Math.abs(address - stack), onStack] as const].sort(([a], [b]) => a - b)[0]!;
  const reach = Math.max(4096, ...layout.buffers.map(({ bytes }) => bytes));
  return distance <= reach ? text : `at ${hex(address)}, outside its buffers, its stack and the program's data`;
}

function quantityText({ cause, subject, value, detail }: Sighting, { watches, functionAt }: Scene, at: Step): string {
  const { address, statement, file, line } = watches.all[subject]!.annotation!;
  const { form, name, type, bounds } = statement as Quantity;
  const element = type.length === undefined ? name : `${name}[${detail}]`;
  const titles = { let: element, in: `The input ${element} of `, out: `The output ${element} of ` };
  const title = titles[form] + (form === 'let' ? '' : functionAt(address));
  const shown = type.signed ? value : BigInt.asUintN(64, value);
  if (cause === 'range') return `${title} is ${shown}, outside its range of ${bounds!.low} to ${bounds!.high}.`;
  const held = BigInt.asIntN(type.bits, value);
  const outcome = held === value ? `wraps round to ${held}` : `is ${value}, which does not fit`;
  const annotation = at.file === file && at.line === line ? 'its annotation' : `${file}:${line}`;
  return `${title} ${outcome}, but ${annotation} says that it is an i${type.bits}.`;
}

function conventionText({ cause, subject, value }: Sighting, scene: Scene): string {
  const isOfRegister = cause === 'clobbered' || cause === 'not-zero';
  const name = scene.functionAt(scene.watches.all[isOfRegister ? Number(value) : subject]!.address);
  if (cause === 'clobbered')
    return `${name} returns with ${slotName(subject, scene.subject)} changed, but must preserve it.`;
  if (cause === 'not-zero') return `${name} returns without r1 being 0, which its callers rely on.`;
  if (cause === 'misaligned-stack')
    return `${name} is called with sp at ${hex(Number(value))}, which must be a multiple of 8.`;
  const side = value > 0n ? 'below' : 'above';
  return `${name} returns with sp ${bytesText(Math.abs(Number(value)))} ${side} where it must be.`;
}

/** `source` is where the value at fault began, for the causes that have one. */
export function messageOf(sighting: Sighting, scene: Scene, step: Step, source: string): string {
  const mnemonic = step.instruction.split(' ')[0]!;
  const { cause, subject, value } = sighting;
  const core = CPUS[scene.subject.program.board.cpu].title;
  switch (cause) {
    case 'secret-branch':
      return `Where ${mnemonic} goes depends on a secret, ${source}.`;
    case 'secret-address':
      return `Which memory ${mnemonic} accesses depends on a secret, ${source}.`;
    case 'secret-product':
    case 'secret-division':
      return `On the ${core}, the cycles of ${mnemonic} depend on its operands, and so on a secret, ${source}.`;
    case 'secret-condition':
      return `Whether ${mnemonic} runs depends on a secret, ${source}, and it changes the cycles on the ${core}.`;
    case 'undefined-branch':
      return `Where ${mnemonic} goes depends on ${source}, which is undefined.`;
    case 'undefined-address':
      return `Which memory ${mnemonic} accesses depends on ${source}, which is undefined.`;
    case 'undefined-register':
      return `The result in ${slotName(subject, scene.subject)} depends on ${source}, which is undefined.`;
    case 'undefined-memory': {
      const result = originText(Number(value), scene);
      return result === source
        ? `The output ${result} is never written.`
        : `The output ${result} depends on ${source}, which is undefined.`;
    }
    case 'read-outside':
    case 'write-outside':
      return `${mnemonic} ${cause === 'read-outside' ? 'reads' : 'writes'} ${strayText(sighting, scene)}.`;
    case 'range':
    case 'overflow':
      return quantityText(sighting, scene, step);
    case 'listed-sum':
      return `${mnemonic} gives ${value}, which wraps round to ${BigInt.asIntN(scene.signed!, value)} in ${scene.signed} bits.`;
    default:
      return conventionText(sighting, scene);
  }
}
