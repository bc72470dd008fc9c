// What a route names in the catalog.

import { findCpu, findEntry, isFpga, TwiddleError, type Cpu, type Entry } from '../library/index.ts';
import { subjectFor, SUBJECTS, type Subject } from './hardware/subjects.ts';
import type { Route } from './routes.ts';

/** What an address means, or why it means nothing. */
export type Place = { readonly cpu: Cpu } & (
  | { readonly page: 'comparison' | 'catalog' | 'own-code' }
  | { readonly page: 'hardware'; readonly subject: Subject }
  | { readonly page: 'entry' | 'edit'; readonly entry: Entry }
  | { readonly page: 'papers'; readonly paper: string }
  | { readonly page: 'course'; readonly lesson: string }
  | { readonly page: 'missing'; readonly problem: string }
);

/** Its `cpu` is where the header's links to software lead. */
function resolveHardware(route: Route): Place {
  const cpu = 'cortex-m3';
  if (route.page === 'comparison') return { page: 'hardware', cpu, subject: SUBJECTS[0]! };
  if (route.page === 'edit' || route.page === 'own-code')
    return { page: 'missing', cpu, problem: 'The workbench is for software, and the FPGA runs none.' };
  if (route.page !== 'entry') return resolve({ ...route, cpu });
  const subject = subjectFor(route.id);
  return subject
    ? { page: 'hardware', cpu, subject }
    : { page: 'missing', cpu, problem: `The FPGA has no "${route.id}".` };
}

export function resolve(route: Route): Place {
  if (isFpga(route.cpu)) return resolveHardware(route);
  try {
    const cpu = findCpu(route.cpu);
    if (route.page === 'papers' || route.page === 'course') return { ...route, cpu };
    if ('id' in route) {
      const entry = findEntry(route.id, cpu);
      if (route.page === 'entry' || !entry.operation.scheme) return { page: route.page, cpu, entry };
      return { page: 'missing', cpu, problem: 'A whole scheme cannot be edited. Edit one of its kernels instead.' };
    }
    return route.page === 'missing'
      ? { page: 'missing', cpu, problem: 'There is no page at this address.' }
      : { page: route.page, cpu };
  } catch (error) {
    if (error instanceof TwiddleError) return { page: 'missing', cpu: 'cortex-m3', problem: error.message };
    throw error;
  }
}

/** The first screen keeps the site's own title, and the course gives each lesson's. */
export function titleOf(place: Place): string | undefined {
  switch (place.page) {
    case 'entry':
      return place.entry.id;
    case 'hardware':
      return `${place.subject.id} on the FPGA`;
    case 'edit':
    case 'own-code':
      return 'Workbench';
    case 'papers':
      return place.paper || 'Papers';
    case 'catalog':
      return 'All kernels';
    default:
      return undefined;
  }
}
