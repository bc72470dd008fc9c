import type { MemoryArea } from '../../library/index.ts';
import type { RunRequest } from '../runner/machines.ts';
import type { Side } from '../runner/runner.ts';
import type { Costs } from './session.ts';
import type { Target } from './target.ts';
import type { Tint } from './use-secrets.ts';
import type { Stops } from './use-stops.ts';
import type { Travel } from './use-travel.ts';

/** What every part of one machine's debugger is given. */
export interface Debugging {
  readonly side: Side;
  readonly target: Target;
  readonly travel: Travel;
  readonly stops: Stops;
  readonly tint: Tint;
  /** Empty until the worker has answered. */
  readonly areas: readonly MemoryArea[];
  readonly costs?: Costs;
  /** This machine's run alone, with every input spelt out. */
  readonly ownRun?: RunRequest;
}
