// Follows the secrets of the run that is being debugged.

import { SecretTracker, type AddressRange, type SecretBits } from '../../../library/index.ts';
import type { RunRequest } from '../../runner/machines.ts';
import { checkableOf } from './checks.ts';

export interface Secrets {
  /** If this is short of the position that was asked for, the rest is missing, and asking again gets further. */
  readonly reached: number;
  readonly bits?: SecretBits;
  readonly memory?: { readonly address: number; readonly masks: Uint8Array };
}

/** In instructions: a few tenths of a second. */
const STRIDE = 1 << 22;

let followed: { readonly run: number; readonly tracker: SecretTracker; furthest: number } | undefined;

export async function followSecrets(run: number, request: RunRequest): Promise<void> {
  followed = { run, tracker: await SecretTracker.of(await checkableOf(request)), furthest: 0 };
}

/** Undefined unless that run is being followed. */
export function secretsAt(run: number, position: number, range?: AddressRange): Secrets | undefined {
  if (followed?.run !== run) return undefined;
  const { tracker } = followed;
  const reached = Math.min(position, followed.furthest + STRIDE);
  followed.furthest = Math.max(followed.furthest, reached);
  const bits = tracker.registersAt(reached);
  if (reached < position) return { reached };
  const memory = range && { address: range.address, masks: tracker.memoryAt(position, range.address, range.bytes) };
  return { reached, bits, memory };
}
