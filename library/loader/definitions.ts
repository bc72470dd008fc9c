import { TwiddleError } from '../errors.ts';

/** From words such as `MODE=3`, `-DFAST` or `HALF(x)=x/2` to the option `defines`. */
export function parseDefinitions(words: readonly string[]): Record<string, string> {
  return Object.fromEntries(
    words.map((word) => {
      const [, name, value = '1'] = /^(?:-D)?([A-Za-z_]\w*(?:\([\w ,.]*\))?)(?:=(.*))?$/.exec(word) ?? [];
      if (name !== undefined) return [name, value];
      throw new TwiddleError('usage', `A definition must be NAME or NAME=VALUE, such as MODE=3, not "${word}".`);
    }),
  );
}
