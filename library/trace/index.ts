export { butterfliesOf, butterflyValues, type Butterfly } from './butterflies.ts';
export { formingValues, heldValues } from './labels.ts';
export { lifetimesIn, type Lifetime, type Window } from './lifetimes.ts';
export {
  listingOf,
  positionAfterMacro,
  rowAt,
  type CallRow,
  type InstructionRow,
  type Listing,
  type ListingRow,
} from './listing.ts';
export { countUpTo, type Moment, type Region, type Steps, type Trace, type TracedValue } from './model.ts';
export { recordTrace } from './record.ts';
export { RegionTimer } from './region-timer.ts';
export { cyclesIn, regionsAt, valuesIn } from './regions.ts';
export { describeQuantity, type Quantity, type Role } from './vocabulary.ts';
