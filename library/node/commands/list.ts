import { findEntry, list, type Summary } from '../../catalog/index.ts';
import { columns, type Report } from './report.ts';

/** Without a cache, a look-up by a secret takes the same cycles whatever it finds. */
function timeOf({ id, cpu, constantTime }: Summary): string {
  if (constantTime) return 'constant';
  return findEntry(id, cpu).variant.leaksOnlyAddresses ? 'address leak' : 'variable';
}

export function listCommand(pattern: string | undefined, { cpu }: { cpu?: string }): Report {
  const entries = list({ pattern, cpu });
  const rows = entries.map((entry) => [entry.id, entry.cpu, timeOf(entry), entry.source]);
  return {
    value: entries,
    text: rows.length > 0 ? columns([['ID', 'CPU', 'TIME', 'SOURCE'], ...rows]) : 'Nothing in the catalog matches.',
  };
}
