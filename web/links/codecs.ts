// How values are written in a link. Anyone can write a link, so reading one also checks it.

export interface Codec<Value> {
  /** Gives undefined for a text that is not valid. */
  read(text: string): Value | undefined;
  write(value: Value): string;
}

export function textLike(pattern: RegExp): Codec<string> {
  return { read: (text) => (pattern.test(text) ? text : undefined), write: String };
}

/** Any line of up to 200 characters. */
export const shortText: Codec<string> = textLike(/^.{0,200}$/);

export function oneOf<const Value extends string | number>(values: readonly Value[]): Codec<Value> {
  return { read: (text) => values.find((value) => String(value) === text), write: String };
}

export function wholeNumber(lowest = 0, highest: number = Number.MAX_SAFE_INTEGER): Codec<number> {
  const isValid = (text: string): boolean => /^\d+$/.test(text) && Number(text) >= lowest && Number(text) <= highest;
  return { read: (text) => (isValid(text) ? Number(text) : undefined), write: String };
}

/** The items' texts must have no comma. */
export function listOf<Item>(item: Codec<Item>, length?: number): Codec<readonly Item[]> {
  return {
    read(text) {
      const items = text.split(',').map((each) => item.read(each));
      return items.every((each) => each !== undefined) && items.length === (length ?? items.length) ? items : undefined;
    },
    write: (items) => items.map((each) => item.write(each)).join(','),
  };
}

/** `check` gives the value back, or undefined if it has the wrong shape. */
export function json<Value>(check: (parsed: unknown) => Value | undefined): Codec<Value> {
  return {
    read(text) {
      try {
        return check(JSON.parse(text));
      } catch {
        return undefined;
      }
    },
    write: (value) => JSON.stringify(value),
  };
}
