// Races the emulator against its peers, and its speeds and hosts against each other.

import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CPUS, type Cpu } from '../../../emulator/boards.ts';
import { median } from '../measure.ts';
import { launchChromiumHost } from './chromium.ts';
import { peersIn, twiddle, wamr, type Engine, type Job, type OurTiming, type Timing } from './engines.ts';
import { build, WORKLOADS } from './workloads.ts';

const LONG_RUN = 500e6;
const SHORT_RUN = 5e6;
const REPEATS = 3;
/** These take ten seconds or more for a long run, so they are timed once. */
const SLOW_PEERS = ['avr8js', 'rp2040js'];

type Row = Record<string, string | number>;
type Bench = (words: readonly string[]) => Promise<Row[]>;

const rounded = (value: number): number => Number(value.toPrecision(3));

/** Raises the rounds until the job runs for at least this many instructions. */
function sized(job: Job, least: number): Job {
  const setUp = twiddle({ ...job, rounds: 0 }).instructions;
  for (let rounds = 1; ;) {
    const { instructions } = twiddle({ ...job, rounds });
    if (instructions >= least) return { ...job, rounds };
    // Rounds differ, so a few say little about many.
    rounds = Math.min(Math.ceil((1.01 * rounds * least) / (instructions - setUp)), 1000 * rounds);
  }
}

function checked(name: string, theirs: Timing, ours: OurTiming): number {
  const isSame = name === 'QEMU' ? theirs.result === ours.result % 256 : theirs.result === ours.result;
  if (!isSame) throw new Error(`${name} returns ${theirs.result}, and we return ${ours.result}.`);
  if (['simavr', 'WAMR'].includes(name) && theirs.cycles !== ours.cycles)
    throw new Error(`${name} counts differently.`);
  return theirs.seconds;
}

/** `words` are names of CPUs and workloads to keep to. */
async function eachJob(
  words: readonly string[],
  measure: (job: Job, peers: Record<string, Engine>) => Row | Promise<Row>,
): Promise<Row[]> {
  const chosen = (names: readonly string[]): readonly string[] =>
    names.some((name) => words.includes(name)) ? names.filter((name) => words.includes(name)) : names;
  const folder = mkdtempSync(join(tmpdir(), 'twiddle-bench-'));
  try {
    const peers = await peersIn(folder);
    const rows = [];
    for (const cpu of chosen(Object.keys(CPUS)) as Cpu[]) {
      for (const name of chosen(WORKLOADS.map((each) => each.name))) {
        const workload = WORKLOADS.find((each) => each.name === name)!;
        if (workload.cpus?.includes(cpu) === false) continue;
        const own = join(folder, `${cpu}-${name}`);
        mkdirSync(own);
        const job = { elf: build(workload, cpu, own), symbol: workload.symbol, cpu, rounds: 1 };
        rows.push({ cpu, name, ...(await measure(job, peers[cpu])) });
        console.error(JSON.stringify(rows.at(-1)));
      }
    }
    return rows;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Ours and theirs take turns, and each ratio is of two neighbouring runs. */
function race(job: Job, peers: Record<string, Engine>): Row {
  const turns = Array.from({ length: REPEATS }, (_, turn) => {
    const ours = twiddle(job);
    const entrants = Object.entries(peers).filter(([name]) => turn === 0 || !SLOW_PEERS.includes(name));
    const ratios = entrants.map(([name, peer]) => [name, checked(name, peer(job), ours) / ours.seconds] as const);
    return { ours, ratios: Object.fromEntries(ratios) };
  });
  const millions = turns[0]!.ours.instructions / 1e6;
  const row: Row = {
    millions: rounded(millions),
    'M/s': rounded(millions / median(turns.map(({ ours }) => ours.seconds))),
  };
  for (const name of Object.keys(peers))
    row[`× ${name}`] = rounded(median(turns.flatMap(({ ratios }) => ratios[name] ?? [])));
  return row;
}

export const benchPeers: Bench = (words) =>
  eachJob(words, (job, peers) => race(sized(job, job.cpu === 'cortex-m0plus' ? LONG_RUN / 5 : LONG_RUN), peers));

export const benchShortRuns: Bench = (words) => eachJob(words, (job, peers) => race(sized(job, SHORT_RUN), peers));

/** Ten times a long run. */
export const benchScaling: Bench = (words) =>
  eachJob(words, (small) => {
    const job = sized(small, LONG_RUN);
    const [once, tenfold] = [twiddle(job), twiddle({ ...job, rounds: 10 * job.rounds })];
    return {
      '× instructions': rounded(tenfold.instructions / once.instructions),
      '× time': rounded(tenfold.seconds / once.seconds),
      'warm M/s': rounded((tenfold.instructions - once.instructions) / (tenfold.seconds - once.seconds) / 1e6),
      'peak MB': Math.round(tenfold.megabytes),
    };
  });

/** Millions of instructions a second at the lower speeds, on a tenth of a long run. */
export const benchSpeeds: Bench = (words) =>
  eachJob(words, (small, { simavr }) => {
    const job = sized(small, LONG_RUN / 10);
    const ours = twiddle(job, 'blocks');
    const engines = {
      stepper: () => twiddle(job, 'stepper'),
      blocks: () => ours,
      WAMR: wamr,
      ...(simavr && { simavr }),
    };
    const rateOf = (name: string, run: Engine): number =>
      rounded(ours.instructions / checked(name, run(job), ours) / 1e6);
    return Object.fromEntries(Object.entries(engines).map(([name, run]) => [name, rateOf(name, run)]));
  });

/** By the clock, since a page cannot ask for processor time. */
export const benchChromium: Bench = async (words) => {
  const chromium = await launchChromiumHost();
  try {
    return await eachJob(words, async (small) => {
      const job = sized(small, LONG_RUN);
      const ratios = [];
      for (let turn = 0; turn < REPEATS; turn++) {
        const inNode = twiddle(job);
        ratios.push(checked('Chromium', await chromium.run(job), inNode) / inNode.wallSeconds);
      }
      return { "time, of Node's": rounded(median(ratios)) };
    });
  } finally {
    await chromium.close();
  }
};
