/** From one address up to just before another. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const byStart = (first: Span, second: Span): number => first.start - second.start;

/** `spans` are sorted by their starts. */
export function findSpan<Item extends Span>(spans: readonly Item[], address: number): Item | undefined {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (spans[middle]!.start <= address) low = middle + 1;
    else high = middle;
  }
  const span = spans[low - 1];
  return span && address < span.end ? span : undefined;
}
