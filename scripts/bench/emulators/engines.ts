// Each emulator, and each way of hosting ours, behind one interface.

import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Cpu } from '../../../emulator/boards.ts';
import { readElf } from '../../../library/elf/index.ts';
import { qemuCommand } from '../../oracles/qemu.ts';
import { unicornFlags } from '../../oracles/unicorn.ts';
import { builtWamrHost, timeProcess } from '../measure.ts';

export interface Job {
  readonly elf: string;
  readonly symbol: string;
  readonly cpu: Cpu;
  readonly rounds: number;
}

export interface Timing {
  /** Of the processor, on all threads. */
  readonly seconds: number;
  /** The checksum. QEMU gives only its low byte. */
  readonly result: number;
  readonly cycles?: number;
}

export interface OurTiming extends Timing {
  readonly instructions: number;
  readonly wallSeconds: number;
  readonly megabytes: number;
}

export type Engine = (job: Job) => Timing;

const PEERS = join(import.meta.dirname, 'peers');
const QEMU_REQUEST = 0x203ffff8;

function runner(command: readonly string[], { elf, symbol, rounds }: Job, ...more: string[]): Timing {
  const args = [...command.slice(1), elf, symbol, String(rounds), ...more];
  const { status, stdout, stderr } = spawnSync(command[0]!, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command.join(' ')}: ${stderr}`);
  return JSON.parse(stdout) as Timing;
}

export function twiddle(job: Job, speed = 'translation'): OurTiming {
  return runner([process.execPath, join(import.meta.dirname, 'twiddle_call.mjs')], job, job.cpu, speed) as OurTiming;
}

/** For a program that cannot time itself: the whole process, less one that does no rounds. */
function lessStartUp(job: Job, run: (rounds: number) => Timing): Timing {
  const whole = run(job.rounds);
  return { ...whole, seconds: whole.seconds - run(0).seconds };
}

export const wamr: Engine = (job) =>
  lessStartUp(job, (rounds) => {
    const flags = ['--cpu', job.cpu, '--max-cycles', String(2 ** 40), '--json'];
    const { stdout, cpuMs } = timeProcess([builtWamrHost(), 'call', job.elf, job.symbol, String(rounds), ...flags]);
    return { ...(JSON.parse(stdout) as Timing), seconds: cpuMs / 1000 };
  });

const qemu: Engine = (job) =>
  lessStartUp(job, (rounds) => {
    const { address } = readElf(readFileSync(job.elf), job.elf).symbols.find(({ name }) => name === job.symbol)!;
    const request = [address | 1, rounds].flatMap((word, index) => [
      '-device',
      `loader,addr=${QEMU_REQUEST + 4 * index},data=${word},data-len=4`,
    ]);
    const board = job.cpu === 'cortex-m3' ? 'mps2-an385' : 'mps2-an386';
    const { status, cpuMs } = timeProcess([...qemuCommand(board, job.elf), ...request]);
    return { result: status, seconds: cpuMs / 1000 };
  });

/** Compiles the native runners into `folder`. */
export async function peersIn(folder: string): Promise<Record<Cpu, Record<string, Engine>>> {
  const compiled = (name: string, flags: readonly string[]): string => {
    execFileSync('cc', ['-O2', join(PEERS, `${name}.c`), ...flags, '-o', join(folder, name)]);
    return join(folder, name);
  };
  const [simavr, unicorn] = [compiled('simavr_call', ['-lsimavr']), compiled('unicorn_call', await unicornFlags())];
  const inNode =
    (name: string): Engine =>
    (job) =>
      runner([process.execPath, join(PEERS, name)], job);
  const arm = { Unicorn: (job: Job) => runner([unicorn, '--hook=none'], job), QEMU: qemu };
  return {
    avr: { simavr: (job) => runner([simavr], job), avr8js: inNode('avr8js_call.mjs') },
    'cortex-m3': arm,
    'cortex-m4': arm,
    'cortex-m0plus': { rp2040js: inNode('rp2040js_call.mjs') },
  };
}
