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

/** Undoes what mail and chat programs do to a link: escaping it again, and taking in the punctuation after it. */
function unmangled(hash: string): string {
  const text = hash.replace(/^#/, '').replaceAll('&amp;', '&');
  // `input` is JSON, and is in every link to a run.
  const isEscapedAgain = /^[^?]*%(2F|3F)|^[^=]*%3D|[?&]input=%25/i.test(text);
  const plain = isEscapedAgain ? text.replace(/%(2[56BCF]|3[ADF]|40)/gi, decodeURIComponent) : text;
  return plain.replace(/(&v=\d+)[^\w&].*/, '$1').replace(/(?:[.,;:!?)\]'*]|%22|%3E|%E2%80%[9A].){1,8}$/i, '');
}

/** A link that was not typed has its `program` first and its version last, so a missing end can be noticed. */
const isCutShort = (pairs: URLSearchParams): boolean => pairs.has('program') && !pairs.get('v');

const CUT_SHORT = 'This link has been cut short, so this may not be the view that was shared. Ask for all of it.';

/** A link that is refused still leads to its page. One that was typed by hand may leave out its version. */
export function parseLink(hash: string): Link & { readonly notice?: string } {
  const [, given, query] = /^([^?]*)\??(.*)$/s.exec(unmangled(hash))!;
  const [path, pairs] = [given || '/', new URLSearchParams(query)];
  // Its last field may have lost some digits, and would then pass for another value.
  if (isCutShort(pairs)) return { path, fields: Object.fromEntries([...pairs].slice(0, -1)), notice: CUT_SHORT };
  const { v: version = String(VERSION), ...fields } = Object.fromEntries(pairs);
  const refusal = refusalOf(hash, version);
  if (!refusal) return { path, fields };
  return {
    path,
    fields: Object.fromEntries(UNVERSIONED.map((name) => [name, fields[name]])),
    notice: `${refusal}, so the page opens without what the link holds.`,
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
  const { cpu, program } = fields;
  const pairs = Object.entries({ cpu, program, ...fields, v: hasState(fields) ? String(VERSION) : undefined }).flatMap(
    ([name, value]) => (value === undefined ? [] : `${escaped(name)}=${escaped(value)}`),
  );
  return `#${path}${pairs.length > 0 ? '?' : ''}${pairs.join('&')}`;
}
