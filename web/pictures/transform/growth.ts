// How large a transform's coefficients are between its layers.

import type { PlacedButterfly, TracedValue, Transform } from '../../../library/index.ts';
import { inputName, outputName } from './faults.ts';

export interface Sample {
  readonly wire: number;
  readonly value: number;
  /** From when it is known. */
  readonly position: number;
  /** The largest in size of this and those before it. */
  readonly peak: Pick<Sample, 'value' | 'position'>;
}

/** All coefficients at one stage, in the order in which they are made. */
export interface Generation {
  readonly name: string;
  readonly samples: readonly Sample[];
}

type Named = readonly [wire: number, value: Pick<TracedValue, 'value' | 'position'> | undefined];

function generation(name: string, named: readonly Named[]): Generation {
  const known = named.flatMap(([wire, each]) =>
    each ? { wire, value: Number(each.value), position: each.position } : [],
  );
  let peak: Sample['peak'] | undefined;
  const samples = known
    .sort((a, b) => a.position - b.position)
    .map((sample) => {
      if (!peak || Math.abs(sample.value) > Math.abs(peak.value)) peak = sample;
      return { ...sample, peak };
    });
  return { name, samples };
}

function valuesOn(byWire: readonly (PlacedButterfly | undefined)[], nameOf: typeof inputName): Named[] {
  return byWire.map((butterfly, wire) => [wire, butterfly?.values.get(nameOf(butterfly, wire))]);
}

/** The input, what each layer makes, and the output where scaling or reducing follows the last layer. */
export function generationsOf({ layers, finishes }: Transform): Generation[] {
  // The input is there before the code loads it.
  const input = valuesOn(layers[0]!.byWire, inputName).map(([wire, each]): Named => [
    wire,
    each && { value: each.value, position: 0 },
  ]);
  const output = valuesOn(layers.at(-1)!.byWire, outputName);
  for (const { index, result } of finishes) output[index] = [index, result];
  return [
    generation('input', input),
    ...layers.map(({ layer, byWire }) => generation(`layer ${layer}`, valuesOn(byWire, outputName))),
    ...(finishes.length > 0 ? [generation('output', output)] : []),
  ];
}
