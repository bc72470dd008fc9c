// Spreads tasks over workers. How a worker is started is the host's business.

export interface PoolWorker<Api> {
  readonly api: Api;
  readonly stop: () => void;
}

/** Asked whenever a worker is free, so it may change while a task waits. The highest goes first. */
export type Urgency = () => number;

interface Task<Api> {
  readonly urgency: Urgency;
  readonly perform: (api: Api) => Promise<void>;
  readonly reject: (reason: unknown) => void;
}

export class Pool<Api> {
  readonly #start: () => PoolWorker<Api>;
  readonly #size: number;
  #waiting: Task<Api>[] = [];
  /** Each worker that has been started, with its task if it has one. */
  readonly #workers = new Map<PoolWorker<Api>, Task<Api> | undefined>();

  /** Workers are started as they are needed, up to `size` of them. */
  constructor(start: () => PoolWorker<Api>, size: number) {
    this.#start = start;
    this.#size = size;
  }

  run<Result>(task: (api: Api) => Promise<Result>, urgency: Urgency = () => 0): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ urgency, perform: async (api) => resolve(await task(api)), reject });
      // Tasks that come together are weighed together.
      queueMicrotask(() => this.#dispatch());
    });
  }

  /** Stops the workers, and rejects their tasks and the waiting ones with an `AbortError`. It can be used again. */
  stop(): void {
    const tasks = [...this.#workers.values(), ...this.#waiting];
    for (const worker of this.#workers.keys()) worker.stop();
    this.#workers.clear();
    this.#waiting = [];
    for (const task of tasks) task?.reject(new DOMException('The work was cancelled.', 'AbortError'));
  }

  #dispatch(): void {
    const [idle] = [...this.#workers].find(([, task]) => !task) ?? [];
    if (this.#waiting.length === 0 || (!idle && this.#workers.size === this.#size)) return;
    const urgencies = this.#waiting.map(({ urgency }) => urgency());
    const task = this.#waiting.splice(urgencies.indexOf(Math.max(...urgencies)), 1)[0]!;
    const worker = idle ?? this.#start();
    this.#workers.set(worker, task);
    void task
      .perform(worker.api)
      .catch(task.reject)
      .then(() => {
        if (this.#workers.has(worker)) this.#workers.set(worker, undefined);
        this.#dispatch();
      });
  }
}
