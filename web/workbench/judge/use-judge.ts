// Asks a worker of the workbench's own, so that a verdict never waits for the explorer, nor a step for a verdict.

import { wrap, type Remote } from 'comlink';
import { useEffect, useState } from 'react';
import type { Judge } from './judge.ts';

export type Question<Answer> = (judge: Remote<Judge>) => Promise<Answer>;

export interface Reply<Answer> {
  /** To an earlier question while `isPending`. */
  readonly answer?: Answer;
  /** The worker failed. */
  readonly error?: string;
  readonly isPending: boolean;
}

/** A question that has been overtaken may run this much longer before its worker is replaced. */
const PATIENCE_MILLISECONDS = 3000;

interface Connection {
  readonly worker: Worker;
  readonly judge: Remote<Judge>;
}

function connect(): Connection {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  return { worker, judge: wrap<Judge>(worker) };
}

/** Puts one question at a time. Of those that come meanwhile, only the latest is put. */
class Line {
  /** Comlink hangs up once a worker's last proxy has been collected, so one is kept for as long as the worker. */
  #connection?: Connection;
  #waiting?: () => Promise<void>;
  #isBusy = false;
  #impatience?: ReturnType<typeof setTimeout>;

  ask<Answer>(question: Question<Answer>, onReply: (reply: { answer?: Answer; error?: string }) => void): void {
    this.#waiting = () =>
      this.#put(question).then(
        (answer) => onReply({ answer }),
        (error: Error) => onReply({ error: error.message }),
      );
    if (this.#isBusy) this.#impatience ??= setTimeout(() => this.#restart(), PATIENCE_MILLISECONDS);
    else this.#next();
  }

  close(): void {
    this.#waiting = undefined;
    this.#restart();
  }

  #restart(): void {
    this.#connection?.worker.terminate();
    this.#connection = undefined;
    this.#next();
  }

  #next(): void {
    clearTimeout(this.#impatience);
    const run = this.#waiting;
    this.#waiting = this.#impatience = undefined;
    this.#isBusy = run !== undefined;
    void run?.().then(() => this.#next());
  }

  #put<Answer>(question: Question<Answer>): Promise<Answer> {
    const { worker, judge } = (this.#connection ??= connect());
    return new Promise((resolve, reject) => {
      worker.onerror = () => {
        this.#connection = undefined;
        reject(new Error('The emulator could not be loaded. Try reloading the page.'));
      };
      question(judge).then(resolve, reject);
    });
  }
}

/** Asks again whenever `question` is a new function. Without one, any work in hand is stopped. */
export function useJudge<Answer>(question: Question<Answer> | undefined): Reply<Answer> {
  const [line] = useState(() => new Line());
  const [reply, setReply] = useState<{ question?: Question<Answer>; answer?: Answer; error?: string }>({});
  useEffect(() => {
    if (question) line.ask(question, (outcome) => setReply({ question, ...outcome }));
    else line.close();
  }, [line, question]);
  useEffect(() => () => line.close(), [line]);
  return question
    ? { answer: reply.answer, error: reply.error, isPending: reply.question !== question }
    : { isPending: false };
}
