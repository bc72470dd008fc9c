// Unicorn, as an oracle for what Thumb instructions do. The formats are those of unicorn_step.c.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { AddressRange } from '../../emulator/boards.ts';
import { CODE_BYTES, STATE_WORDS, type Trial } from '../../library/machine/thumb/trials.testing.ts';
import { runPython } from './python.ts';

/** Values of `uc_cpu_arm`. It has no Cortex-M0+, but the Cortex-M0 has the same instructions. */
const CPU_MODELS = { 'cortex-m0plus': 7, 'cortex-m3': 8, 'cortex-m4': 9 };

const TRIAL_WORDS = STATE_WORDS + 2 + CODE_BYTES / 4;

/** For the compiler: the headers and the library that come with Unicorn's Python package. */
export async function unicornFlags(): Promise<string[]> {
  const home = String(await runPython(['-c', 'import unicorn; print(unicorn.__path__[0])'])).trim();
  return [`-I${home}/include`, `${home}/lib/libunicorn.so.2`, `-Wl,-rpath,${home}/lib`];
}

export class Unicorn {
  readonly #folder = mkdtempSync(join(tmpdir(), 'twiddle-unicorn-'));
  readonly #runner = join(this.#folder, 'unicorn_step');

  static async build(): Promise<Unicorn> {
    const unicorn = new Unicorn();
    const source = join(import.meta.dirname, 'unicorn_step.c');
    const library = await unicornFlags();
    execFileSync('gcc', ['-O2', '-Wall', '-Wextra', '-Werror', source, ...library, '-o', unicorn.#runner]);
    return unicorn;
  }

  /** For each trial, the state before each instruction that is not skipped, and the state at the end. */
  run(cpu: keyof typeof CPU_MODELS, ram: AddressRange, trials: readonly Trial[]): Uint32Array[][] {
    const input = new Uint32Array(trials.length * TRIAL_WORDS);
    for (const [index, { start, dataAddress, instructions, code }] of trials.entries()) {
      input.set(start, index * TRIAL_WORDS);
      input.set([dataAddress, instructions.at(-1)!.address], index * TRIAL_WORDS + STATE_WORDS);
      input.set(new Uint32Array(code.buffer), index * TRIAL_WORDS + STATE_WORDS + 2);
    }
    const args = [CPU_MODELS[cpu], ram.address, ram.bytes].map(String);
    const output = new Uint32Array(
      new Uint8Array(execFileSync(this.#runner, args, { input, maxBuffer: Infinity })).buffer,
    );
    let next = 0;
    return trials.map(() =>
      Array.from({ length: output[next++]! }, () => output.subarray(next, (next += STATE_WORDS))),
    );
  }

  remove(): void {
    rmSync(this.#folder, { recursive: true });
  }
}
