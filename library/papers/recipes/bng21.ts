// bng21's hardware: the arithmetic unit by simulation and synthesis, and the whole accelerator by its model.

import { measureWorkload, runCircuit } from '../../catalog/index.ts';
import { estimateArea, measureLatencies, schedule, type Area, type Workload } from '../../hardware/index.ts';
import { mlDsa } from '../../reference/index.ts';
import type { Figure } from '../figures.ts';
import type { Recipe } from '../recipe.ts';

const LEVELS: Readonly<Record<string, mlDsa.Level>> = { dilithium2: 44, dilithium3: 65, dilithium5: 87 };
/** Table III counts both of the accelerator's. */
const ARITHMETIC_UNITS = 2;

const workloads = new Map<string, Promise<Workload>>();

function workloadOf(id: string, seed: number): Promise<Workload> {
  const key = `${id} ${seed}`;
  if (!workloads.has(key)) workloads.set(key, measureWorkload(id, { seed }));
  return workloads.get(key)!;
}

const cyclesOf = async (workload: Workload): Promise<number> => schedule(workload, await measureLatencies()).cycles;

/** From the first seed whose signature has a rejected attempt. */
async function signingCycles(level: mlDsa.Level, seed = 1): Promise<{ first: number; further: number }> {
  const workload = await workloadOf(`ml-dsa-${level}/sign`, seed);
  const rejected = workload.challenges.length - 1;
  if (rejected === 0) return signingCycles(level, seed + 1);
  const first = await cyclesOf({ ...workload, challenges: workload.challenges.slice(-1) });
  return { first, further: ((await cyclesOf(workload)) - first) / rejected };
}

function modelled(level: mlDsa.Level, operation: string): Recipe {
  const signing = (firsts: number, furthers: number, what: string): Recipe => ({
    method: `a model of the schedule: ${what}`,
    compute: () => signingCycles(level).then(({ first, further }) => Math.round(firsts * first + furthers * further)),
  });
  const { meanAttempts } = mlDsa.PARAMETERS[level];
  if (operation === 'sign best case') return signing(1, 0, 'the accepted attempt alone');
  if (operation === 'sign average') return signing(1, meanAttempts - 1, `${meanAttempts} attempts`);
  if (operation === 'each further signing attempt') return signing(0, 1, 'what a rejected attempt adds');
  return {
    method: 'a model of the schedule',
    compute: async () => cyclesOf(await workloadOf(`ml-dsa-${level}/${operation}`, 1)),
  };
}

function simulated(id: string): Recipe {
  const compute = async (): Promise<number> => {
    const { cycles, problem } = await runCircuit(id);
    if (problem) throw new Error(`${id} is wrong: ${problem}`);
    return cycles;
  };
  return { method: 'the simulated Verilog', compute, circuit: id };
}

export function hardware({ subject, operation, unit, ownWork }: Figure): Recipe | undefined {
  if (!ownWork) return undefined;
  if (unit === 'cycles')
    return subject in LEVELS ? modelled(LEVELS[subject]!, operation) : simulated(`dilithium/${operation}/2x2`);
  if (unit === 'MHz' || unit === 'us')
    return { reason: 'Our design is not placed and routed, so it has no clock rate.' };
  if (subject !== 'NTT/PolyArith' || operation !== 'area')
    return { reason: 'Only the arithmetic unit is in Verilog, so only it has an area.' };
  return {
    method: `an estimate by Yosys, for ${ARITHMETIC_UNITS} units`,
    compute: async () => ARITHMETIC_UNITS * (await estimateArea())[unit as keyof Area],
  };
}
