// For tests: a few lines of assembly, with the start-up code that makes them firmware.

import { expect } from 'vitest';
import { BOARDS, type Board } from '../../emulator/boards.ts';
import type { ExecResult } from './program/exec.ts';
import type { ResetOptions } from './machine.ts';
import type { MachineState } from './status.ts';
import type { Program } from './program/program.ts';
import { loadSnippet } from './snippet.testing.ts';

/** The code of each, by its vector's number. The other vectors are empty. */
export type Handlers = Readonly<Record<number, string>>;

export const [NMI, HARD_FAULT, SV_CALL, PEND_SV, SYS_TICK, IRQ_0, IRQ_1] = [2, 3, 11, 14, 15, 16, 17];

/** `poke` and `say` use r6 and r7. */
const ARM_PRELUDE = `
  .equ UART, 0x40004000; .equ GPIO, 0x40010000; .equ DWT_CTRL, 0xe0001000; .equ CYCCNT, 0xe0001004
  .equ CSR, 0xe000e010; .equ RVR, 0xe000e014; .equ CVR, 0xe000e018
  .equ ISER, 0xe000e100; .equ ICER, 0xe000e180; .equ ISPR, 0xe000e200; .equ ICPR, 0xe000e280; .equ IPR, 0xe000e400
  .equ ICSR, 0xe000ed04; .equ VTOR, 0xe000ed08; .equ AIRCR, 0xe000ed0c; .equ SHPR3, 0xe000ed20
  .equ CPACR, 0xe000ed88; .equ DEMCR, 0xe000edfc; .equ FPCCR, 0xe000ef34; .equ PENDSVSET, 1 << 28
  .macro poke address, value; ldr r6, =\\address; ldr r7, =\\value; str r7, [r6]; .endm
  .macro peek register, address; ldr \\register, =\\address; ldr \\register, [\\register]; .endm
  .macro say letter; poke UART+8, 1; poke UART, \\letter; .endm
  .macro tick every, control=7; poke RVR, (\\every-1); poke CSR, \\control; .endm`;

/** `poke` and `say` use r31. */
const AVR_PRELUDE = `
  .equ TIFR1, 0x36 $ .equ SMCR, 0x53 $ .equ TIMSK1, 0x6f $ .equ TCCR1A, 0x80 $ .equ TCCR1B, 0x81 $ .equ TCNT1, 0x84
  .equ UCSR0A, 0xc0 $ .equ UCSR0B, 0xc1 $ .equ UDR0, 0xc6
  .macro poke address, value $ ldi r31, \\value $ sts \\address, r31 $ .endm
  .macro say letter $ poke UCSR0B, 8 $ poke UDR0, \\letter $ .endm
  .macro count_from value, clock=1 $ poke TCNT1+1, hi8(\\value) $ poke TCNT1, lo8(\\value) $ poke TCCR1B, \\clock $ .endm`;

const VECTOR_COUNT = 24;

const boardNamed = (name: string): Board => BOARDS.find((board) => board.name === name)!;

/** The vector table comes first, and `main` is followed by an endless loop at `end`. */
export function firmwareSource(main: string, handlers: Handlers = {}, boardName = 'mps2-an385'): string {
  const { cpu, ram } = boardNamed(boardName);
  const all: Handlers = { [cpu === 'avr' ? 0 : 1]: `${main}\nend: ${cpu === 'avr' ? 'rjmp' : 'b'} end`, ...handlers };
  const numbers = Array.from({ length: VECTOR_COUNT }, (_, number) => number);
  const bodies = Object.entries(all).map(([number, code]) => `vector${number}:\n${code}`);
  if (cpu === 'avr') {
    const table = numbers.map((number) => `jmp ${number in all ? `vector${number}` : 'unexpected'}`);
    return [AVR_PRELUDE, ...table, 'unexpected: jmp 0', ...bodies].join('\n');
  }
  const table = numbers.slice(1).map((number) => (number in all ? `vector${number}` : 0));
  const words = `.word ${ram.address + ram.bytes}, ${table.join(', ')}`;
  return [ARM_PRELUDE, words, ...bodies.map((body) => `.thumb_func\n${body}`)].join('\n');
}

export function loadFirmware(main: string, handlers?: Handlers, board = 'mps2-an385'): Promise<Program> {
  return loadSnippet(firmwareSource(main, handlers, board), { cpu: boardNamed(board).cpu, board });
}

type Outcome = ExecResult & Pick<MachineState, 'pc' | 'sp'> & Readonly<Record<`r${number}`, number>>;

export async function runFirmware(
  main: string,
  handlers?: Handlers,
  { board, ...options }: ResetOptions & { board?: string } = {},
): Promise<Outcome> {
  const program = await loadFirmware(main, handlers, board);
  const result = program.exec(options);
  const { registers, pc, sp } = program.machine.state();
  return { ...Object.fromEntries(registers.map((value, number) => [`r${number}`, value])), pc, sp, ...result };
}

/** The state after each instruction of a short run. Their terms must add up to the count. */
export function stepThrough({ machine }: Program): MachineState[] {
  machine.reset();
  const states = [machine.state()];
  for (let stop = 'paused'; stop === 'paused'; states.push(machine.state())) stop = machine.run(1);
  expect(states.reduce((sum, { previous }) => sum + (previous?.cycles ?? 0), 0)).toBe(machine.state().cycles);
  return states;
}

/** The cycles of each term of one kind, in the order in which they were spent. */
export function termsOf(program: Program, kind: 'exception' | 'waiting'): number[] {
  const terms = stepThrough(program).flatMap(({ previous }) => previous?.terms ?? []);
  return terms.filter(({ reason }) => reason === kind).map(({ cycles }) => cycles);
}
