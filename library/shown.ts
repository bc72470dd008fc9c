/** A value of the wrong kind, for a message. JavaScript would write [5] as 5, which hides what is wrong with it. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return `the text "${value}"`;
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return (value as []).length === 0 ? 'an empty array' : 'an array';
  if (value instanceof Promise) return 'a promise, which must be awaited first';
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}
