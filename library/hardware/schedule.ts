// A model of bng21's whole accelerator. It schedules tasks cycle by cycle, and does no cryptography.

import { checkMadeBy, checkOptions } from '../misuse.ts';
import { completeDesign, type Design, type Workload } from './design.ts';
import { Planner } from './planner.ts';
import * as plans from './plans.ts';
import { lastOf, type Task, type Unit, type UnitKind } from './timeline.ts';
import type { Latencies } from './unit.ts';

export interface ScheduledTask extends Omit<Task, 'cause' | 'unit'> {
  /** It is on the chain of waits that leads from the start to the end. */
  readonly isCritical: boolean;
}

export interface ScheduledUnit extends Unit {
  readonly tasks: readonly ScheduledTask[];
  readonly busyCycles: number;
}

export interface ScheduledAttempt {
  readonly start: number;
  readonly end: number;
  /** One that was started in case the one before should fail is abandoned when that is accepted. */
  readonly outcome: 'accepted' | 'rejected' | 'abandoned';
  readonly rejection: string | null;
}

export interface Schedule {
  readonly design: Design;
  readonly cycles: number;
  readonly units: readonly ScheduledUnit[];
  readonly attempts: readonly ScheduledAttempt[];
  /** The critical path's cycles on each kind of unit. They add up to `cycles`, and the largest is the bottleneck. */
  readonly critical: Readonly<Record<UnitKind, number>>;
}

function criticalPath(last: Task): { path: Set<Task>; critical: Schedule['critical'] } {
  const path = new Set<Task>();
  const critical = { keccak: 0, arithmetic: 0, coding: 0 };
  for (let task: Task | undefined = last; task; task = task.cause) {
    path.add(task);
    critical[task.unit.kind] += task.end - (task.cause?.end ?? 0);
  }
  return { path, critical };
}

function attemptsOf(tasks: readonly Omit<Task, 'cause'>[], { challenges }: Workload): ScheduledAttempt[] {
  const count = Math.max(...tasks.map(({ attempt = 0 }) => attempt));
  return Array.from({ length: count }, (_, index) => {
    const own = tasks.filter(({ attempt }) => attempt === index + 1);
    const rejection = challenges[index]?.rejection ?? null;
    const outcome = index === challenges.length ? 'abandoned' : rejection ? 'rejected' : 'accepted';
    return { start: own[0]!.start, end: lastOf(own).end, outcome, rejection };
  });
}

/** By default the design is bng21's. */
export function schedule(workload: Workload, latencies: Latencies, changes: Partial<Design> = {}): Schedule {
  checkMadeBy('The workload', workload, 'matrixBytes', 'measureWorkload');
  checkMadeBy('The latencies', latencies, 'ntt', 'measureLatencies');
  const design = completeDesign(workload.operation, checkOptions(changes));
  const planner = new Planner(workload, design, latencies);
  const last = plans[workload.operation](planner);
  const { path, critical } = criticalPath(last);

  const placed = planner.timeline.tasks;
  const needed = workload.challenges.length;
  const acceptance = Math.max(...placed.flatMap(({ attempt, end }) => (attempt === needed ? end : [])));
  const tasks = placed.flatMap((task) => {
    const { label, attempt, unit, start } = task;
    const end = attempt === needed + 1 ? Math.min(task.end, acceptance) : task.end;
    return end > start ? { label, attempt, unit, start, end, isCritical: path.has(task) } : [];
  });
  const units = [...planner.keccak, ...planner.arithmetic, ...planner.coders].flatMap((unit) => {
    const own = tasks.flatMap(({ unit: owner, ...task }) => (owner === unit ? task : []));
    const busyCycles = own.reduce((sum, { start, end }) => sum + end - start, 0);
    return busyCycles > 0 || unit.kind !== 'coding' ? { ...unit, tasks: own, busyCycles } : [];
  });
  return { design, cycles: last.end, units, attempts: attemptsOf(tasks, workload), critical };
}
