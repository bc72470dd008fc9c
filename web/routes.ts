// Which page a path leads to. What follows the path is the business of links/.

import { linkWith, useAddress } from './links/address.ts';
import type { Fields } from './links/format.ts';

export type Route = { readonly cpu: string } & (
  | { readonly page: 'comparison' | 'catalog' | 'own-code' }
  | { readonly page: 'entry' | 'edit'; readonly id: string }
  | { readonly page: 'papers'; readonly paper: string }
  | { readonly page: 'course'; readonly lesson: string }
  | { readonly page: 'missing' }
);

const DEFAULT_CPU = 'cortex-m3';
const EXPLORE = '/explore/';
const WORKBENCH = '/workbench/';
const COURSE = '/course/';
const PAPERS = '/papers/';

function parseRoute(path: string, cpu: string): Route {
  if (path === '/') return { page: 'comparison', cpu };
  if ([path, `${path}/`].includes(EXPLORE)) return { page: 'catalog', cpu };
  if ([path, `${path}/`].includes(WORKBENCH)) return { page: 'own-code', cpu };
  if (`${path}/`.startsWith(PAPERS)) return { page: 'papers', paper: path.slice(PAPERS.length), cpu };
  if (`${path}/`.startsWith(COURSE)) return { page: 'course', lesson: path.slice(COURSE.length), cpu };
  if (path.startsWith(WORKBENCH)) return { page: 'edit', id: path.slice(WORKBENCH.length), cpu };
  return path.startsWith(EXPLORE) ? { page: 'entry', id: path.slice(EXPLORE.length), cpu } : { page: 'missing', cpu };
}

export const entryPath = (id: string): string => EXPLORE + id;
/** An empty id stands for a user's own files. */
export const workbenchPath = (id: string): string => WORKBENCH + id;

const linkTo = (path: string, cpu: string | undefined, fields: Fields = {}): string =>
  linkWith(fields, { path, fields: { cpu } });

export const comparisonLink = (cpu: string, fields?: Fields): string =>
  linkTo('/', cpu === DEFAULT_CPU ? undefined : cpu, fields);
export const catalogLink = (cpu: string, fields?: Fields): string => linkTo(EXPLORE, cpu, fields);
export const entryLink = (id: string, cpu: string, fields?: Fields): string => linkTo(entryPath(id), cpu, fields);
export const workbenchLink = (id: string, cpu: string, fields?: Fields): string =>
  linkTo(workbenchPath(id), cpu, fields);

/** An empty key stands for the list of papers. */
export const paperLink = (paper: string, fields?: Fields): string => linkTo(PAPERS + paper, undefined, fields);

/** An empty id stands for the list of lessons. */
export const courseLink = (lesson: string, fields?: Fields): string => linkTo(COURSE + lesson, undefined, fields);

export function useRoute(): Route {
  return parseRoute(
    useAddress(({ path }) => path),
    useAddress(({ fields }) => fields.cpu ?? DEFAULT_CPU),
  );
}
