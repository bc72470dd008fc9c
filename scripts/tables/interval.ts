// Interval arithmetic, with which generators prove that a kernel's registers hold what its instructions need.

/** Both ends are included. */
export interface Interval {
  readonly low: number;
  readonly high: number;
}

export const between = (low: number, high: number): Interval => ({ low, high });
export const around = (size: number): Interval => between(-size, size);

export const shifted = ({ low, high }: Interval, by: number): Interval => between(low + by, high + by);
export const plus = (a: Interval, b: Interval): Interval => between(a.low + b.low, a.high + b.high);
export const minus = (a: Interval, b: Interval): Interval => between(a.low - b.high, a.high - b.low);
export const times = ({ low, high }: Interval, factor: number): Interval =>
  factor < 0 ? between(high * factor, low * factor) : between(low * factor, high * factor);

export const hull = (intervals: readonly Interval[]): Interval =>
  between(Math.min(...intervals.map(({ low }) => low)), Math.max(...intervals.map(({ high }) => high)));

export const sizeOf = ({ low, high }: Interval): number => Math.max(-low, high);

export const isInside = (inner: Interval, outer: Interval): boolean =>
  inner.low >= outer.low && inner.high <= outer.high;

/** Returns `inner`, or stops the build. */
export function proveInside(what: string, inner: Interval, outer: Interval): Interval {
  if (isInside(inner, outer)) return inner;
  throw new Error(`${what} may reach ${inner.low} .. ${inner.high}, outside ${outer.low} .. ${outer.high}.`);
}
