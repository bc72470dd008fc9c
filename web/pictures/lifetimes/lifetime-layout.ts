// What the lifetime chart shows, before any pixels.

import { regionsAt, type Lifetime, type Region, type Steps, type Trace, type Window } from '../../../library/index.ts';

/** Neighbouring registers that hold one quantity at one time, and so share a label. */
export interface Word {
  readonly name: string;
  readonly registers: readonly number[];
  /** From the cycle when all of them hold it, until none does. */
  readonly start: number;
  readonly end: number;
}

/** `lifetimes` is ordered by register. */
export function wordsOf(lifetimes: readonly Lifetime[], joinsRegisters: boolean): Word[] {
  const words: Word[] = [];
  for (const { name, register, start, end } of lifetimes) {
    if (name === undefined) continue;
    const continues = (word: Word): boolean =>
      word.name === name && word.registers.at(-1) === register - 1 && word.start < end.cycle && start.cycle < word.end;
    const index = joinsRegisters ? words.findIndex(continues) : -1;
    const word = words[index];
    if (word) {
      const registers = [...word.registers, register];
      words[index] = { name, registers, start: Math.max(word.start, start.cycle), end: Math.max(word.end, end.cycle) };
    } else {
      words.push({ name, registers: [register], start: start.cycle, end: end.cycle });
    }
  }
  return words;
}

/** A chart of more instructions than this would be too dense to read. */
const LONGEST_WINDOW = 320;
const PLAIN_WINDOW = 64;

/** The stretch to show around a position: a whole short run, else its butterfly or other short region, else a fixed one. */
export function windowAround(trace: Trace, position: number): Window {
  const length = trace.steps.addresses.length;
  if (length <= LONGEST_WINDOW) return { from: 0, to: length };
  const step = Math.max(position - 1, 0);
  const around = regionsAt(trace, step).map((index) => trace.regions[index]!);
  const isShort = ({ start, end }: Region): boolean =>
    end !== undefined && end.position - start.position <= LONGEST_WINDOW;
  const region = around.find((each) => each.kind === 'butterfly' && isShort(each)) ?? around.findLast(isShort);
  const from = step - (step % PLAIN_WINDOW);
  return region
    ? { from: region.start.position, to: region.end!.position }
    : { from, to: Math.min(from + PLAIN_WINDOW, length) };
}

/** Of the registers that the instructions between two positions use, the most that are alive at once. */
export function peakRegisters(lifetimes: readonly Lifetime[], steps: Steps, from: number, to: number): number {
  let used = 0;
  for (let step = from; step < to; step++) used |= steps.reads[step]! | steps.writes[step]!;
  const working = lifetimes.filter(({ register }) => (used >> register) & 1);
  const aliveAt = (position: number): number =>
    working.filter(({ start, end }) => start.position <= position && position < end.position).length;
  return Math.max(...Array.from({ length: to - from }, (_, offset) => aliveAt(from + offset)));
}
