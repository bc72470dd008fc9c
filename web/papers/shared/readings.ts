// What the text reads from a run, where that is not its cycles.

import { reference } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import type { Run } from '../../prose/runs.ts';

/** ML-DSA-44's secret key ends with the 1,024 coefficients of t0, each as 2^12 less itself in 13 bits. */
const T0 = { count: 1024, bits: 13 };

export const resultOverQ = ({ outputs }: Run): string =>
  `${(Number(outputs.r) / reference.dilithium.Q).toFixed(3)}q`.replace('-', '−');

export const largestOutput = ({ outputs }: Run): number => Math.max(...(outputs.a as number[]).map(Math.abs));

export const signatureBytes = ({ outputs }: Run): number => (outputs.signature as Uint8Array).length;

/** A signature's last byte counts its hints. */
export const hintCount = ({ outputs }: Run): number => (outputs.signature as Uint8Array).at(-1)!;

export const bufferBytes = ({ ramBytes, stackBytes }: Run): number => ramBytes - stackBytes;

export const perCoefficient = ({ cycles }: Run): string => decimal(Math.round(cycles / reference.dilithium.N));

export function largestT0({ outputs }: Run): number {
  const packed = (outputs.sk as Uint8Array).slice((-T0.count * T0.bits) / 8);
  const whole = packed.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  const stored = (index: number): number => Number(BigInt.asUintN(T0.bits, whole >> BigInt(T0.bits * index)));
  return Math.max(...Array.from({ length: T0.count }, (_, index) => 2 ** 12 - stored(index)));
}
