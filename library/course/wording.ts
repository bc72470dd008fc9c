// An exercise's numbers, as its messages and its page write them.

import type { Data } from '../catalog/index.ts';
import type { CodeExercise } from './exercise.ts';

const MOST_SHOWN = 12;

function shown(value: number | bigint | ArrayLike<number | bigint>): string {
  if (typeof value !== 'object') return String(value);
  const elements = Array.from(value);
  return `[${elements.slice(0, MOST_SHOWN).join(', ')}${elements.length > MOST_SHOWN ? ', …' : ''}]`;
}

export const describeData = (data: Data): string =>
  Object.entries(data)
    .map(([name, value]) => `${name} = ${shown(value)}`)
    .join(', ');

export function describeExample(exercise: CodeExercise): string {
  const { example } = exercise;
  const outputs = Object.entries(exercise.expected(example)).map(([name, { value, modulus }]) =>
    modulus ? `${name} ≡ ${shown(value)} (mod ${modulus})` : `${name} = ${shown(value)}`,
  );
  return `${describeData({ ...example, ...exercise.prepare?.(example) })} gives ${outputs.join(', ')}`;
}
