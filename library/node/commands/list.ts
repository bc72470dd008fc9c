import { list } from '../../catalog/index.ts';
import { columns, type Report } from './report.ts';

export function listCommand(pattern: string | undefined, { cpu }: { cpu?: string }): Report {
  const entries = list({ pattern, cpu });
  const rows = entries.map(({ id, cpu, constantTime, source }) => [
    id,
    cpu,
    constantTime ? 'constant' : 'variable',
    source,
  ]);
  return {
    value: entries,
    text: rows.length > 0 ? columns([['ID', 'CPU', 'TIME', 'SOURCE'], ...rows]) : 'Nothing in the catalog matches.',
  };
}
