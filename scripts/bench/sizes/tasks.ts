// What users do, at any size, on inputs that nothing was tuned to. Each task says how every interface is asked for it.

import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Cpu } from '../../../emulator/boards.ts';
import { Dice } from '../../../library/machine/dice.testing.ts';
import { compilerFor, findBoard } from '../../../library/machine/index.ts';

export interface Requests {
  /** The words of the command. */
  readonly command: readonly string[];
  /** Statements that use `lab`, the library. */
  readonly library: string;
  /** Whether the WAMR host takes the same words. */
  readonly hasWamr?: boolean;
  /** A file for the workbench to call `job` of. */
  readonly page?: { readonly path: string; readonly waitsFor: 'verdict' | 'checkers' };
}

export interface Task {
  readonly name: string;
  readonly usualSize: number;
  readonly prepare: (size: number, folder: string) => Requests;
}

const CPU = ['--cpu', 'cortex-m3'];
const ROUTES = join(import.meta.dirname, '../emulators/programs/routes.c');
/** About five million instructions on a Cortex-M3, as many as a signature takes. */
const USUAL_ROUTES = 25;

function written(folder: string, name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Straight-line arithmetic, a fifth of it through a macro. */
function sourceOf(lines: number): string {
  const dice = new Dice(lines);
  const register = (): string => `r${dice.below(4)}`;
  const three = (): string => `${register()}, ${register()}, ${register()}`;
  const body = Array.from({ length: lines }, () =>
    dice.pick([
      `mix ${three()}`,
      `mul ${three()}`,
      `orn ${three()}`,
      `addw r0, r1, #${dice.below(4096)}`,
      `asr.w ${three()}`,
    ]),
  );
  const macro = ['.macro mix a, b, c', 'eor \\a, \\b, \\c, ror #7', '.endm'];
  return ['.syntax unified', ...macro, '.global job', 'job:', ...body, 'bx lr\n'].join('\n');
}

/** Dijkstra's algorithm, as the function `job` or as an AVR's whole firmware. */
function compiled(rounds: number, folder: string, cpu: Cpu): string {
  const callers = `uint32_t job(void) { return route_rounds(${rounds}); }\nint main(void) { return job() == 0; }`;
  const source = written(folder, 'job.c', `#include "${ROUTES}"\n${callers}`);
  const [compiler, ...chip] = compilerFor(findBoard(cpu)).split(' ');
  const placement = cpu === 'avr' ? [] : ['-nostartfiles', '-Wl,-e,job,-Ttext=0x08000000,-Tdata=0x20000000'];
  const elf = join(folder, 'job.elf');
  execFileSync(compiler!, [...chip, '-std=gnu11', '-O2', '-g', ...placement, source, '-o', elf]);
  return elf;
}

const calling = (path: string): string =>
  `const run = (await lab.load(${JSON.stringify(path)}, { cpu: 'cortex-m3' })).call('job', []);`;

const onRoutes = (name: string, requestsFor: (elf: string) => Requests, cpu: Cpu = 'cortex-m3'): Task => ({
  name,
  usualSize: USUAL_ROUTES,
  prepare: (rounds, folder) => requestsFor(compiled(rounds, folder, cpu)),
});

export const TASKS: readonly Task[] = [
  {
    name: 'assemble and call lines',
    usualSize: 3000,
    prepare(lines: number, folder: string): Requests {
      const path = written(folder, 'job.S', sourceOf(lines));
      return { command: ['call', path, 'job', ...CPU], library: calling(path), page: { path, waitsFor: 'verdict' } };
    },
  },
  onRoutes('call routes', (path) => ({
    command: ['call', path, 'job', ...CPU],
    library: calling(path),
    hasWamr: true,
    page: { path, waitsFor: 'verdict' },
  })),
  onRoutes('profile routes', (path) => ({
    command: ['call', path, 'job', ...CPU, '--profile-file', `${path}.json`],
    library: `${calling(path)} lab.profile(run);`,
  })),
  onRoutes('check routes', (path) => ({
    command: ['check', path, 'job', ...CPU],
    library: `${calling(path)} await lab.check(run);`,
    page: { path, waitsFor: 'checkers' },
  })),
  onRoutes(
    'run routes as AVR firmware',
    (path) => ({
      command: ['exec', path],
      library: `(await lab.load(${JSON.stringify(path)}, { firmware: true })).exec();`,
      hasWamr: true,
    }),
    'avr',
  ),
  {
    name: 'sign bytes with ML-DSA-65',
    usualSize: 1000,
    prepare(bytes: number, folder: string): Requests {
      const input = JSON.stringify({ message: 'c3'.repeat(bytes) });
      return {
        command: ['run', 'ml-dsa-65/sign', '--cpu', 'cortex-m4', '--input', written(folder, 'input.json', input)],
        library: `await lab.run('ml-dsa-65/sign', { cpu: 'cortex-m4', input: ${input} });`,
      };
    },
  },
];
