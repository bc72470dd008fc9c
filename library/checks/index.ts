export { check } from './check.ts';
export { describeFinding } from './describe.ts';
export type {
  CheckOptions,
  CheckReport,
  Declassification,
  Example,
  Finding,
  FindingKind,
  Headroom,
  Path,
  SearchOptions,
  Step,
} from './model.ts';
export { argumentWordsFor, samplePolynomials, type SampleOptions } from './samples.ts';
export { SecretTracker, type SecretBits } from './secrets.ts';
export type { Checkable } from './subject.ts';
