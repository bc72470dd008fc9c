import { measureWorkload } from '../../catalog/index.ts';
import { grouped } from '../../grouped.ts';
import { measureLatencies, schedule, UNIT_KINDS, type Schedule, type UnitKind } from '../../hardware/index.ts';
import { columns, shareCells, type Report } from './report.ts';
import { readInput } from './source-flags.ts';

export interface ScheduleFlags {
  readonly input?: string;
  readonly seed?: number;
  readonly keccakCores?: number;
  readonly arithmeticUnits?: number;
  readonly pipeline: boolean;
  readonly eager?: boolean;
}

function describe({ cycles, units, attempts, critical }: Schedule): string {
  const shares = [
    ['cycles', grouped(cycles)],
    ['on the critical path'],
    ...Object.entries(critical).map(([kind, each]) => [
      `  ${UNIT_KINDS[kind as UnitKind]}`,
      ...shareCells(each, cycles),
    ]),
    ['busy'],
    ...units.map(({ name, busyCycles }) => [`  ${name}`, ...shareCells(busyCycles, cycles)]),
  ];
  const spans = attempts.map(({ start, end, outcome, rejection }, index) => [
    `attempt ${index + 1}`,
    `${grouped(start)} to ${grouped(end)}`,
    rejection ? `${outcome}: ${rejection}` : outcome,
  ]);
  return [columns(shares, [1, 2]), columns(spans)].filter(Boolean).join('\n');
}

export async function scheduleCommand(id: string, flags: ScheduleFlags): Promise<Report> {
  const { input, seed, keccakCores, arithmeticUnits, pipeline, eager } = flags;
  const workload = await measureWorkload(id, { input: readInput(input), seed });
  const design = { keccakCores, arithmeticUnits, isPipelined: pipeline, isEager: eager };
  const result = schedule(workload, await measureLatencies(), design);
  const name = `ml-dsa-${workload.level}/${workload.operation}`;
  return {
    value: { id: name, ...result, workload },
    text: `${name} on a model of the accelerator\n${describe(result)}`,
  };
}
