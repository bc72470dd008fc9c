// A link's text: `#PATH?NAME=VALUE&…&v=VERSION`. It lives in the hash, so it works from any folder of any static host
// and is never sent to one.

import { decimal } from '../numbers.tsx';

/** Raise it when a field changes its meaning, and have `parseLink` convert the older links. */
const VERSION = 1;

/** Half of what Firefox, the strictest browser, allows. */
export const MAX_LINK_CHARACTERS = 500_000;

/** These choose a page and its frame. They mean the same in every version. */
const UNVERSIONED = ['cpu', 'mode'];

export type Fields = Readonly<Record<string, string | undefined>>;

export interface Link {
  readonly path: string;
  readonly fields: Fields;
}

/** Whether a link says more than which page to show. */
export const hasState = (fields: Fields): boolean =>
  Object.entries(fields).some(([name, value]) => value !== undefined && !UNVERSIONED.includes(name));

function refusalOf(hash: string, version: string): string | undefined {
  if (hash.length > MAX_LINK_CHARACTERS) {
    return `This link is longer than the limit of ${decimal(MAX_LINK_CHARACTERS)} characters`;
  }
  if (!/^[1-9]\d*$/.test(version)) return 'This link is damaged';
  return Number(version) > VERSION ? 'This link was made by a newer release of Twiddle Lab' : undefined;
}

/** A link that is refused still leads to its page. One that was typed by hand may leave out its version. */
export function parseLink(hash: string): Link & { readonly refusal?: string } {
  const [, path = '', query] = /^#?([^?]*)\??(.*)$/s.exec(hash)!;
  const { v: version = String(VERSION), ...fields } = Object.fromEntries(new URLSearchParams(query));
  const refusal = refusalOf(hash, version);
  if (!refusal) return { path: path || '/', fields };
  return {
    path: path || '/',
    fields: Object.fromEntries(UNVERSIONED.map((name) => [name, fields[name]])),
    refusal: `${refusal}, so the page opens without what the link holds.`,
  };
}

/** A few characters that are safe in a hash stay as they are, so that a link can be read. */
const escaped = (text: string): string =>
  new URLSearchParams({ '': text })
    .toString()
    .slice(1)
    .replace(/%(2C|2F|3A|40)/g, decodeURIComponent);

/** The version comes last, since chat programs drop punctuation from the end of a link. */
export function formatLink({ path, fields }: Link): string {
  const pairs = Object.entries({ ...fields, v: hasState(fields) ? String(VERSION) : undefined }).flatMap(
    ([name, value]) => (value === undefined ? [] : `${escaped(name)}=${escaped(value)}`),
  );
  return `#${path}${pairs.length > 0 ? '?' : ''}${pairs.join('&')}`;
}
