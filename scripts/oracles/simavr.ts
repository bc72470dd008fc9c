// simavr, as an oracle for what AVR instructions do and cost. The formats are those of simavr_run.c.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Program } from '../../library/machine/index.ts';
import { inTemporaryFolder } from './gnu.ts';

export interface SimavrState {
  readonly instructions: number;
  readonly cycles: number;
  readonly pc: number;
  readonly sp: number;
  readonly registers: Uint8Array;
  readonly flags: number;
  /** What the last instruction changed in RAM. Only a run that reports every step has it. */
  readonly change?: { readonly address: number; readonly bytes: Uint8Array };
}

export interface SimavrRun {
  readonly states: readonly SimavrState[];
  /** At the end. */
  readonly ram: Uint8Array;
}

const OFFSETS = {
  instructions: 0,
  cycles: 4,
  pc: 8,
  sp: 12,
  changedAddress: 14,
  registers: 16,
  flags: 48,
  changed: 49,
};
const STATE_BYTES = 52;

function compile(name: string, runner: string): void {
  const source = join(import.meta.dirname, name);
  execFileSync('cc', ['-O2', '-Wall', '-Wextra', '-Werror', source, '-lsimavr', '-o', runner]);
}

/** What firmware prints before it sleeps with interrupts off. */
export function execInSimavr(program: Program): string {
  return inTemporaryFolder((folder) => {
    const runner = join(folder, 'simavr_exec');
    compile('simavr_exec.c', runner);
    return execFileSync(runner, [program.board.name], { input: flashImage(program), encoding: 'utf8' });
  });
}

export class Simavr {
  readonly #folder = mkdtempSync(join(tmpdir(), 'twiddle-simavr-'));
  readonly #runner = join(this.#folder, 'simavr_run');

  constructor() {
    compile('simavr_run.c', this.#runner);
  }

  /** Runs the call that `program` has just entered, on a copy of its state. */
  run(program: Program, maxInstructions: number, reports: 'every' | 'last'): SimavrRun {
    const { board, machine } = program;
    const input = Buffer.concat([
      encodeState(program),
      flashImage(program),
      machine.read(board.ram.address, board.ram.bytes),
    ]);
    const args = [board.name, String(maxInstructions), reports];
    const output = execFileSync(this.#runner, args, { input, maxBuffer: Infinity, stdio: 'pipe' });
    const ramOffset = output.length - board.ram.bytes;
    const states = Array.from({ length: ramOffset / STATE_BYTES }, (_, index) =>
      decodeState(output, index * STATE_BYTES),
    );
    return { states, ram: new Uint8Array(output.subarray(ramOffset)) };
  }

  remove(): void {
    rmSync(this.#folder, { recursive: true });
  }
}

/** simavr's own ELF loader drops the sections whose names it does not know. */
function flashImage({ board, elf }: Program): Uint8Array {
  const flash = new Uint8Array(board.flash.bytes).fill(0xff);
  for (const { bytes, loadAddress } of elf.segments) if (bytes.length > 0) flash.set(bytes, loadAddress);
  return flash;
}

function encodeState({ machine }: Program): Buffer {
  const { pc, sp, registers, flags } = machine.state();
  const record = Buffer.alloc(STATE_BYTES);
  record.writeUInt32LE(pc, OFFSETS.pc);
  record.writeUInt16LE(sp, OFFSETS.sp);
  record.set(registers, OFFSETS.registers);
  record.writeUInt8(flags, OFFSETS.flags);
  return record;
}

function decodeState(output: Buffer, start: number): SimavrState {
  const bytes = (from: number, to: number): Uint8Array =>
    new Uint8Array(output.buffer, output.byteOffset + start + from, to - from);
  const address = output.readUInt16LE(start + OFFSETS.changedAddress);
  return {
    instructions: output.readUInt32LE(start + OFFSETS.instructions),
    cycles: output.readUInt32LE(start + OFFSETS.cycles),
    pc: output.readUInt32LE(start + OFFSETS.pc),
    sp: output.readUInt16LE(start + OFFSETS.sp),
    registers: bytes(OFFSETS.registers, OFFSETS.flags),
    flags: output.readUInt8(start + OFFSETS.flags),
    change: address === 0 ? undefined : { address, bytes: bytes(OFFSETS.changed, STATE_BYTES) },
  };
}
