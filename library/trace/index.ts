export { butterfliesOf, butterflyValues, currentOf, type Butterfly } from './butterflies.ts';
export { Coverage } from './coverage.ts';
export { formingValues, heldValues } from './labels.ts';
export { lifetimesIn, type Lifetime } from './lifetimes.ts';
export {
  Lister,
  macroSpanAt,
  rowAt,
  rowIndexAt,
  type CallRow,
  type InstructionRow,
  type Listing,
  type ListingRow,
} from './listing.ts';
export { countUpTo, type Moment, type Region, type Steps, type Trace, type TracedValue, type Window } from './model.ts';
export { excerptEnds, outlining } from './outline.ts';
export { arraysIn, unpackTrace, type NamedArray, type PackedTrace } from './packed.ts';
export { Probes, type Point } from './probes.ts';
export { Functions } from './profile/functions.ts';
export type * from './profile/model.ts';
export { callStacksAt, profile, Profiler } from './profile/profiler.ts';
export { toSpeedscope } from './profile/speedscope.ts';
export { Tracer } from './record.ts';
export { RegionTimer, type Passing } from './region-timer.ts';
export { cyclesIn, regionsAt, valuesIn } from './regions.ts';
export { addressesOf } from './search/breakpoints.ts';
export type * from './search/model.ts';
export { Searcher } from './search/searcher.ts';
export {
  transformAt,
  transformsOf,
  type Finish,
  type Layer,
  type PlacedButterfly,
  type Transform,
} from './transforms.ts';
export {
  byteNamed,
  describeQuantity,
  describeRegion,
  MULTIPLICATIONS,
  type Quantity,
  type Role,
} from './vocabulary.ts';
