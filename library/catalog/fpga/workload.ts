// Runs ML-DSA in the emulator, and notes all that the accelerator's schedule depends on.

import type { Formula } from '../../assembler/index.ts';
import { TwiddleError } from '../../errors.ts';
import type { Accelerated, Workload } from '../../hardware/index.ts';
import { checkOptions, checkText } from '../../misuse.ts';
import { mlDsa } from '../../reference/index.ts';
import { Probes, type Point } from '../../trace/index.ts';
import { Kernel, type RunOptions } from '../kernel.ts';
import type { Data } from '../operation.ts';

/** Every variant draws the same bytes. This one's samplers are plain C, whose calls can be watched. */
const SOFTWARE = { variant: 'haz24', cpu: 'cortex-m4' };

/** The functions to watch, with the registers of the arguments that matter. */
const WATCHED = {
  ml_dsa_sample_entry: [2, 3],
  ml_dsa_sample_secret: [2],
  ml_dsa_sample_challenge: [],
  sponge_squeeze: [2],
} as const;

interface Sighting extends Point {
  readonly event: keyof typeof WATCHED | 'sampled' | 'rejection';
}

function sightingsOf({ program }: Kernel): Sighting[] {
  const type = { signed: false, bits: 32 } as const;
  const annotated = program.annotations.flatMap((annotation): Sighting | [] => {
    const { statement } = annotation;
    if (statement.form === 'let' && statement.name === 'rejection')
      return { event: 'rejection', annotation, formulas: [statement.value], type: statement.type };
    const isSampled = statement.form === 'end' && statement.kind === 'sample';
    return isSampled ? { event: 'sampled', annotation, formulas: [], type } : [];
  });
  const calls = program.elf.symbols.flatMap(({ name }): Sighting | [] => {
    if (!Object.hasOwn(WATCHED, name)) return [];
    const event = name as keyof typeof WATCHED;
    const annotation = { address: program.addressOf(name) & ~1, aboveLabel: false };
    const formulas = WATCHED[event].map((number): Formula => ({ kind: 'registers', registers: [number] }));
    return { event, annotation, formulas, type };
  });
  return [...annotated, ...calls];
}

/** Follows the call that has been entered. A polynomial that is sampled again takes the same bytes again. */
function watchSamplers(kernel: Kernel, columns: number): Pick<Workload, 'matrixBytes' | 'secretBytes' | 'challenges'> {
  const matrixBytes: number[] = [];
  const secretBytes: number[] = [];
  const challengeBytes: number[] = [];
  const verdicts: number[] = [];
  let drawing: { lengths: number[]; index: number } | undefined;
  const start = (lengths: number[], index: number): void => {
    drawing = { lengths, index };
    lengths[index] = 0;
  };
  new Probes(sightingsOf(kernel), 32).run(kernel.program.machine, ({ watch: { event, formulas }, evaluate }) => {
    const [first = 0, second = 0] = formulas.map((formula) => Number(evaluate(formula, () => 0n)));
    if (event === 'ml_dsa_sample_entry') start(matrixBytes, first * columns + second);
    else if (event === 'ml_dsa_sample_secret') start(secretBytes, first);
    else if (event === 'ml_dsa_sample_challenge') start(challengeBytes, verdicts.length);
    else if (event === 'rejection') verdicts.push(first);
    else if (event === 'sampled') drawing = undefined;
    else if (drawing) drawing.lengths[drawing.index]! += first;
  });
  const reasons = kernel.entry.operation.scheme!.attempts?.rejections ?? [];
  const challenges = challengeBytes.map((bytes, index) => ({
    bytes,
    rejection: reasons[verdicts[index]! - 1] ?? null,
  }));
  return { matrixBytes, secretBytes, challenges };
}

function messageBytesOf({ message, context, internal }: Data): number {
  if (!(message instanceof Uint8Array)) return 0;
  return message.length + (internal ? 0 : 2 + (context as Uint8Array).length);
}

/** `id` is such as `ml-dsa-44/sign`. The run is checked against the reference. */
export async function measureWorkload(id: string, options: Pick<RunOptions, 'input' | 'seed'> = {}): Promise<Workload> {
  const [, digits, name] =
    /^ml-dsa-(44|65|87)\/(keygen|sign|verify)$/.exec(checkText('The id', id).toLowerCase()) ?? [];
  if (!name) {
    const choices = 'ml-dsa-44, ml-dsa-65 and ml-dsa-87, each with /keygen, /sign or /verify';
    throw new TwiddleError('usage', `The accelerator has no "${id}". It has ${choices}.`);
  }
  checkOptions(options);
  const [level, operation] = [Number(digits) as mlDsa.Level, name as Accelerated];
  const kernel = await Kernel.load(`${id}/${SOFTWARE.variant}`, { cpu: SOFTWARE.cpu });
  const call = kernel.enter(options);
  const drawn = watchSamplers(kernel, mlDsa.PARAMETERS[level].l);
  const { problem, outputs } = kernel.judge(call, kernel.program.finish());
  if (problem) throw new Error(`${id} is wrong: ${problem}`);
  if (outputs.valid === false)
    throw new TwiddleError(
      'input',
      'The signature is not valid. The model schedules only a verification that succeeds.',
    );
  return { level, operation, messageBytes: messageBytesOf(call.inputs), ...drawn };
}
