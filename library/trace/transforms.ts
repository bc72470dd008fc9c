// A trace's butterflies, gathered into whole transforms and sorted into their layers.

import { butterfliesOf, butterflyValues, currentOf, type Butterfly } from './butterflies.ts';
import { countUpTo, type Moment, type Region, type Trace, type TracedValue } from './model.ts';
import { valuesIn } from './regions.ts';

export interface PlacedButterfly extends Butterfly {
  /** Its index in the transform's `butterflies`, and its layer's in `layers`. */
  readonly order: number;
  readonly column: number;
  /** All that it names, each with the position from which it is known. */
  readonly values: ReadonlyMap<string, TracedValue>;
}

export interface Layer {
  /** As the annotations number it. */
  readonly layer: number;
  readonly span: number;
  readonly isInverse: boolean;
  /** In the code's order. */
  readonly butterflies: readonly PlacedButterfly[];
  /** By the index of either coefficient. */
  readonly byWire: readonly (PlacedButterfly | undefined)[];
}

/** A `scale` or `reduce` of one coefficient, after its last butterfly. */
export interface Finish extends Required<Region> {
  readonly index: number;
  readonly result: TracedValue;
}

export interface Transform {
  readonly modulus?: number;
  readonly size: number;
  /** Its spans grow, so it goes from bit-reversed to natural order. */
  readonly isInverse: boolean;
  /** The array that the function around it takes. */
  readonly array?: TracedValue;
  /** In the code's order, as are `finishes`. */
  readonly butterflies: readonly PlacedButterfly[];
  readonly layers: readonly Layer[];
  readonly finishes: readonly Finish[];
  /** The regions from its function's entry until another function takes an array. */
  readonly regions: readonly Region[];
}

/** Broken code can name any index. A transform ends where its array does, or here. */
const LARGEST_SIZE = 4096;

const positionOf = ({ position }: Moment): number => position;

const callOf = ({ start }: Butterfly, arrays: readonly TracedValue[]): number =>
  countUpTo(arrays, start.position, positionOf);

/** A butterfly that names no modulus, as one from a shared macro may not, has that of the others in its call. */
function withModuli(butterflies: readonly Butterfly[], arrays: readonly TracedValue[]): Butterfly[] {
  const byCall = new Map(butterflies.flatMap((each) => (each.modulus ? [[callOf(each, arrays), each.modulus]] : [])));
  return butterflies.map((each) => (each.modulus ? each : { ...each, modulus: byCall.get(callOf(each, arrays)) }));
}

/** A new transform starts with a new modulus, or where a later call repeats a butterfly. */
function gathered(butterflies: readonly Butterfly[], arrays: readonly TracedValue[]): Butterfly[][] {
  const groups: Butterfly[][] = [];
  const open = new Map<number | undefined, { group: Butterfly[]; callByPlace: Map<string, number> }>();
  for (const butterfly of butterflies) {
    const call = callOf(butterfly, arrays);
    const place = `${butterfly.layer} ${butterfly.top}`;
    let current = open.get(butterfly.modulus);
    if (!current || (current.callByPlace.get(place) ?? call) < call) {
      open.set(butterfly.modulus, (current = { group: [], callByPlace: new Map() }));
      groups.push(current.group);
    }
    current.group.push(butterfly);
    current.callByPlace.set(place, call);
  }
  return groups;
}

function layerOf(butterflies: readonly PlacedButterfly[], size: number): Layer {
  const { layer, top, bottom, isInverse } = butterflies[0]!;
  const byWire = Array<PlacedButterfly | undefined>(size).fill(undefined);
  for (const each of butterflies) if (each.bottom < size) byWire[each.top] = byWire[each.bottom] = each;
  return { layer, span: bottom - top, isInverse, butterflies, byWire };
}

function finishesOf(trace: Trace, indices: readonly number[], last: Layer): Finish[] {
  const byWire = new Map<number, Finish>();
  for (const at of indices) {
    const region = trace.regions[at]!;
    const { kind, keys, start, end } = region;
    const index = keys.index ?? -1;
    const free = (byWire.get(index) ?? last.byWire[index])?.end?.position ?? Infinity;
    if ((kind !== 'scale' && kind !== 'reduce') || !end || start.position < free) continue;
    const result = valuesIn(trace, at).findLast(({ name }) => name === 'result');
    if (result) byWire.set(index, { ...region, end, index, result });
  }
  return [...byWire.values()].sort((a, b) => a.start.position - b.start.position);
}

function transformOf(trace: Trace, group: readonly Butterfly[], arrays: readonly TracedValue[]): Transform {
  const [array, next] = [arrays[callOf(group[0]!, arrays) - 1], arrays[callOf(group.at(-1)!, arrays)]];
  const reach = group.reduce((most, { bottom }) => Math.max(most, bottom + 1), 2);
  const size = Math.min(2 ** Math.ceil(Math.log2(reach)), array?.type.length ?? LARGEST_SIZE);
  const numbers = [...new Set(group.map(({ layer }) => layer))].sort((a, b) => a - b);
  const butterflies = group.map((butterfly, order) => ({
    ...butterfly,
    order,
    column: numbers.indexOf(butterfly.layer),
    values: butterflyValues(trace, butterfly, Infinity),
  }));
  const layers = numbers.map((number) =>
    layerOf(
      butterflies.filter(({ layer }) => layer === number),
      size,
    ),
  );
  const indices = trace.regions.flatMap(({ start }, index) =>
    start.position >= (array?.position ?? 0) && start.position < (next?.position ?? Infinity) ? index : [],
  );
  return {
    modulus: group[0]!.modulus,
    size,
    isInverse: 2 * layers[0]!.span < size,
    array,
    butterflies,
    layers,
    finishes: finishesOf(trace, indices, layers.at(-1)!),
    regions: indices.map((index) => trace.regions[index]!),
  };
}

const transformsByTrace = new WeakMap<Trace, readonly Transform[]>();

/** In the order in which they begin. They are worked out once for each trace. */
export function transformsOf(trace: Trace): readonly Transform[] {
  if (!transformsByTrace.has(trace)) {
    const arrays = trace.values.filter(({ contract }) => contract);
    const groups = gathered(withModuli(butterfliesOf(trace), arrays), arrays);
    transformsByTrace.set(
      trace,
      groups.map((group) => transformOf(trace, group, arrays)),
    );
  }
  return transformsByTrace.get(trace)!;
}

/** The one whose butterfly was the last to begin, else the first. */
export function transformAt(trace: Trace, position: number): Transform | undefined {
  const transforms = transformsOf(trace);
  const latestStart = ({ butterflies }: Transform): number => currentOf(butterflies, position)!.start.position;
  const begun = transforms.filter((transform) => latestStart(transform) < position);
  return begun.sort((a, b) => latestStart(a) - latestStart(b)).at(-1) ?? transforms[0];
}
