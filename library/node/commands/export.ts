import { exportTo } from '../export.ts';
import { columns, harmless, type Report } from './report.ts';

export interface ExportFlags {
  readonly cpu?: string;
  readonly board?: string;
  readonly out: string;
}

export async function exportCommand(id: string, flags: ExportFlags): Promise<Report> {
  const value = await exportTo(flags.out, id, flags);
  const rows = [
    ['kernel.h', `declares ${value.symbol}`],
    ['Makefile', "builds build/libkernel.a from native/ with GNU's tools"],
    ['kernel.elf', 'is already linked, for call; --json gives the arguments'],
  ];
  return { value, text: `Wrote ${id} to ${harmless(flags.out)}\n${columns(rows)}` };
}
