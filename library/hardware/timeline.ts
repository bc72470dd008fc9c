// Places tasks on units. Each takes the earliest gap that fits it, so a task that is placed first has priority.

export const UNIT_KINDS = {
  keccak: 'hashing and sampling',
  arithmetic: 'arithmetic',
  coding: 'packing and rounding',
} as const;

export type UnitKind = keyof typeof UNIT_KINDS;

export interface Unit {
  readonly name: string;
  readonly kind: UnitKind;
}

/** What a task is a part of. */
export interface Purpose {
  readonly label: string;
  /** Of signing, counted from 1. */
  readonly attempt?: number;
}

export interface Task extends Purpose {
  readonly unit: Unit;
  readonly start: number;
  readonly end: number;
  /** What it last waited for: its input, or the task before it on its unit. */
  readonly cause?: Task;
}

export interface Request extends Purpose {
  /** Any one of these can do it. */
  readonly units: readonly Unit[];
  readonly cycles: number;
  readonly after: readonly Task[];
  /** It takes in these tasks' results in turn, and spends an equal share of its cycles on each. */
  readonly streamed?: readonly Task[];
}

type Slot = Pick<Task, 'start' | 'cause'>;

export const lastOf = (tasks: readonly Task[]): Task =>
  tasks.reduce((last, each) => (each.end > last.end ? each : last));

const later = (one: Slot, other: Slot): Slot => (other.start > one.start ? other : one);

function readiness({ after, streamed = [], cycles }: Request): Slot {
  const share = (index: number): number => Math.floor((cycles * index) / streamed.length);
  return [
    ...after.map((cause) => ({ start: cause.end, cause })),
    ...streamed.map((cause, index) => ({ start: cause.end - share(index), cause })),
  ].reduce(later, { start: 0 });
}

export class Timeline {
  /** By their starts. */
  readonly tasks: Task[] = [];
  /** The same, for each unit. */
  readonly #bookings = new Map<Unit, Task[]>();

  #firstGap(unit: Unit, ready: Slot, cycles: number): Slot {
    let slot = ready;
    const booked = this.#bookings.get(unit) ?? [];
    for (const task of booked.slice(booked.findLastIndex(({ end }) => end <= ready.start) + 1)) {
      if (task.start < slot.start + cycles) slot = { start: task.end, cause: task };
    }
    return slot;
  }

  place(request: Request): Task {
    const { label, attempt, units, cycles } = request;
    const ready = readiness(request);
    const slot = units
      .map((unit) => ({ unit, ...this.#firstGap(unit, ready, cycles) }))
      .reduce((first, each) => (each.start < first.start ? each : first));
    const task = { label, attempt, ...slot, end: slot.start + cycles };
    if (!this.#bookings.has(task.unit)) this.#bookings.set(task.unit, []);
    for (const tasks of [this.tasks, this.#bookings.get(task.unit)!]) {
      tasks.splice(tasks.findLastIndex(({ start }) => start <= task.start) + 1, 0, task);
    }
    return task;
  }
}
