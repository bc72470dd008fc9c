// The three schedules of bng21 §V, from its prose and from the data dependencies of FIPS 204's Algorithms 6 to 8.

import type { Planner, Vector } from './planner.ts';
import { lastOf, type Task } from './timeline.ts';
import { maskSampler, packedBytes, SECRET_SAMPLER } from './widths.ts';

const SEED_BYTES = 32;
/** Of tr, μ and the seeds of the secrets and masks. */
const DIGEST_BYTES = 64;
const T0_BITS = 13;
const T1_BITS = 10;

/** Each plan returns its last task. */
export function keygen(plan: Planner): Task {
  const { l, secretBits, pkBytes } = plan.parameters;
  const { secretBytes } = plan.workload;
  const seeds = plan.hash('ρ, ρ′, K', SEED_BYTES + 2, 2 * SEED_BYTES + DIGEST_BYTES, []);
  const s1 = plan.sample('s1', SECRET_SAMPLER, secretBytes.slice(0, l), [seeds]);
  const matrix = plan.sampleMatrix(seeds);
  const s2 = plan.sample('s2', SECRET_SAMPLER, secretBytes.slice(l), [seeds]);
  const secrets = [...plan.encode('s1', s1, secretBits), ...plan.encode('s2', s2, secretBits)];

  const product = plan.multiplyByMatrix('A·s1', matrix, plan.compute('NTT of s1', 'ntt', [s1]));
  const t = plan.compute('add s2', 'add', [plan.compute('inverse NTT of A·s1', 'intt', [product]), s2]);
  // §V-A: t is packed and hashed while it is still being added up.
  const tr = plan.hash('tr', pkBytes, DIGEST_BYTES, [], plan.encode('t1', t, T1_BITS));
  const t0 = plan.encode('t0', t, T0_BITS);
  return plan.transfer('send the seeds', 'Encoder', 2 * SEED_BYTES + DIGEST_BYTES, [tr, ...t0, ...secrets]);
}

function hashMessage(plan: Planner, tr: Task): Task {
  return plan.hash('μ', DIGEST_BYTES + plan.workload.messageBytes, DIGEST_BYTES, [tr]);
}

function hashCommitment(plan: Planner, mu: Task, w1: Vector): Task {
  const { k, w1Bits, challengeBytes } = plan.parameters;
  return plan.hash('c̃', DIGEST_BYTES + k * packedBytes(w1Bits), challengeBytes, [mu], w1);
}

function hintBytes({ parameters: { signatureBytes, challengeBytes, l, zBits } }: Planner): number {
  return signatureBytes - challengeBytes - l * packedBytes(zBits);
}

export function verify(plan: Planner): Task {
  const { k, l, zBits, pkBytes, challengeBytes } = plan.parameters;
  const seeds = plan.transfer('receive ρ and c̃', 'Decoder', SEED_BYTES + challengeBytes);
  const [z, t1] = [plan.decode('z', l, zBits), plan.decode('t1', k, T1_BITS)];
  const hints = plan.transfer('receive h', 'Decoder', hintBytes(plan));
  const c = plan.sampleChallenge(0, seeds);
  const matrix = plan.sampleMatrix(seeds);
  const mu = hashMessage(plan, plan.hash('tr', pkBytes, DIGEST_BYTES, [], t1));

  const zHat = plan.compute('NTT of z', 'ntt', [z]);
  const t1Hat = plan.compute('NTT of t1', 'ntt', [t1]);
  const cHat = plan.compute('NTT of c', 'ntt', [[c]]);
  const products = [plan.multiplyByMatrix('A·z', matrix, zHat), plan.compute('c·t1', 'multiply', [t1Hat], cHat)];
  const w = plan.compute('inverse NTT of w', 'intt', [plan.compute('subtract', 'subtract', products)]);
  return hashCommitment(plan, mu, plan.round('use the hints', 'UseHint', [w], [hints]));
}

/** What every attempt uses. The secrets are transformed. */
interface Precomputed {
  readonly matrix: Vector;
  readonly mu: Task;
  readonly maskSeed: Task;
  readonly secrets: Readonly<Record<'s1' | 's2' | 't0', Vector>>;
}

function precompute(plan: Planner): Precomputed {
  const { k, l, secretBits } = plan.parameters;
  const seeds = plan.transfer('receive the seeds', 'Decoder', 2 * SEED_BYTES + DIGEST_BYTES);
  const mu = hashMessage(plan, seeds);
  const maskSeed = plan.hash('ρ″', 2 * SEED_BYTES + DIGEST_BYTES, DIGEST_BYTES, [mu]);
  const transformed = (name: string, count: number, bits: number): Vector =>
    plan.compute(`NTT of ${name}`, 'ntt', [plan.decode(name, count, bits)]);
  const secrets = {
    s1: transformed('s1', l, secretBits),
    s2: transformed('s2', k, secretBits),
    t0: transformed('t0', k, T0_BITS),
  };
  return { matrix: plan.sampleMatrix(seeds), mu, maskSeed, secrets };
}

/** Stage 0: from a new mask y to w = A·y. */
function commit(plan: Planner, { matrix, maskSeed }: Precomputed, after: Vector): Vector {
  const { l, zBits } = plan.parameters;
  const y = plan.sample('y', maskSampler(zBits), Array<number>(l).fill(packedBytes(zBits)), [maskSeed, ...after]);
  const product = plan.multiplyByMatrix('A·y', matrix, plan.compute('NTT of y', 'ntt', [y]));
  return plan.compute('inverse NTT of w', 'intt', [product]);
}

/** Stage 1: from w to z and the hints. §V-B tests an attempt only when all of this is done. */
function respond(plan: Planner, { mu, secrets }: Precomputed, index: number, w: Vector, after: Vector) {
  const seed = hashCommitment(plan, mu, plan.round('high bits of w', 'Decomposer', [w], after));
  const cHat = plan.compute('NTT of c', 'ntt', [[plan.sampleChallenge(index, seed)]]);
  const timesC = (name: keyof typeof secrets): Vector =>
    plan.compute(`inverse NTT of c·${name}`, 'intt', [plan.compute(`c·${name}`, 'multiply', [secrets[name]], cHat)]);
  const z = plan.compute('add y', 'add', [timesC('s1')]);
  const r = plan.compute('subtract from w', 'subtract', [timesC('s2')]);
  const hints = plan.round('make the hints', 'MakeHint', [plan.compute('add c·t0', 'add', [timesC('t0'), r])]);
  return { z, verdict: lastOf([...z, ...hints]) };
}

export function sign(plan: Planner): Task {
  const { arithmetic, design, parameters, workload } = plan;
  const split = design.isPipelined ? Math.floor(arithmetic.length / 2) : 0;
  const [first, second] = [split > 0 ? arithmetic.slice(0, split) : arithmetic, arithmetic.slice(split)];

  plan.stage = { units: second };
  const precomputed = precompute(plan);
  plan.stage = { attempt: 1, units: first };
  let w = commit(plan, precomputed, []);
  let free = lastOf(Object.values(precomputed.secrets).flat());
  for (let attempt = 1; ; attempt++) {
    const handover = lastOf([...w, free]);
    plan.stage = { attempt, units: second };
    const { z, verdict } = respond(plan, precomputed, attempt - 1, w, [free]);
    const isAccepted = attempt === workload.challenges.length;

    // In a pipeline the next attempt is under way before anyone knows whether it will be needed.
    plan.stage = { attempt: attempt + 1, units: first };
    if (design.isPipelined || !isAccepted) w = commit(plan, precomputed, [design.isPipelined ? handover : verdict]);
    free = verdict;
    if (!isAccepted) continue;

    plan.stage = { units: second };
    const packed = plan.encode('z', z, parameters.zBits, [verdict]);
    return plan.transfer('send c̃ and h', 'Encoder', parameters.challengeBytes + hintBytes(plan), packed);
  }
}
