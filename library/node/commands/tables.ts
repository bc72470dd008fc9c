import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { grouped } from '../../grouped.ts';
import { hex } from '../../hex.ts';
import {
  claimsIn,
  differenceOf,
  Pool,
  tables,
  type Measurer,
  type PoolWorker,
  type TableRow,
} from '../../papers/index.ts';
import { columns, type Report } from './report.ts';

const TIMER_NOTE =
  'Published Arm figures include 24 to 55 cycles for reading a timer. Ours do not.\n' +
  'With --table N, the runs behind a table are listed. With --json, each row has its run and its notes.';

const STANDARDS_NOTE = '  Dilithium and Kyber are published for round 3. Ours are the standards, ML-DSA and ML-KEM.';

const shown = (value: number): string => (Number.isInteger(value) ? grouped(value) : value.toFixed(2));

function difference(row: TableRow): string {
  const percent = differenceOf(row)!;
  const size = Math.abs(percent).toFixed(1);
  return `${size === '0.0' ? '' : percent > 0 ? '+' : '-'}${size}%`;
}

/** The rows that we measure, and a count of the others by reason. */
function describeTable(title: string, rows: readonly TableRow[]): string {
  const measured = rows.flatMap((row) =>
    row.measured === null
      ? []
      : [
          [
            `  ${row.subject}`,
            row.operation,
            row.implementation,
            shown(row.published),
            shown(row.measured),
            difference(row),
            row.unit,
          ],
        ],
  );
  const heading = ['', '', '', 'published', 'ours'];
  const omissions = [...new Set(rows.flatMap(({ reason }) => reason ?? []))].map(
    (reason) => `  ${rows.filter((row) => row.reason === reason).length} not measured: ${reason}`,
  );
  const notes = rows.some(({ id }) => id?.startsWith('ml-')) ? [STANDARDS_NOTE, ...omissions] : omissions;
  const methods = new Set(rows.flatMap(({ paper, method }) => (paper === 'bng21' && method?.split(':')[0]) || []));
  const origins = [...methods].map((method) => `  Ours: ${method}.`);
  return [
    title,
    ...(measured.length > 0 ? [columns([heading, ...measured], [3, 4, 5])] : []),
    ...origins,
    ...notes,
  ].join('\n');
}

function describeClaims(rows: readonly TableRow[]): string[] {
  const ratio = (own: number, baseline: number): string => (baseline / own).toFixed(2);
  const lines = claimsIn(rows).map(({ title, own, baseline }) => [
    `  ${own.paper}, Table ${own.table}`,
    title,
    ratio(own.published, baseline.published),
    ratio(own.measured!, baseline.measured!),
    `= ${shown(baseline.measured!)} / ${shown(own.measured!)}`,
  ]);
  const heading = ['', '', 'published', 'ours'];
  return lines.length > 0 ? [`Speed-ups in the abstract\n${columns([heading, ...lines], [2, 3])}`] : [];
}

/** The command that repeats each figure's run, and how the figure is read from it. */
function describeRuns(rows: readonly TableRow[]): string[] {
  const lines = rows.flatMap(({ id, cpu, board, buffers, stack, seed, input, measured, method }) => {
    if (id === null) return [];
    const [low, high] = [buffers, stack].map((address) => address && hex(address, 8));
    const options = Object.entries({ cpu, board, buffers: low, stack: high, seed });
    const words = options.flatMap(([name, value]) => (value ? `--${name} ${value}` : []));
    const how = `${method ?? 'the whole call'}${input ? `, with the input ${JSON.stringify(input)}` : ''}`;
    return `  ${shown(measured!)}: ${how}\n    twiddle-lab run ${[id, ...words].join(' ')}`;
  });
  return lines.length > 0 ? [['The runs behind ours', ...lines].join('\n')] : [];
}

/** Each assembles the kernels for itself, so more would gain little. */
const MOST_THREADS = 8;

function startThread(script: URL): PoolWorker<Measurer> {
  // Linking and the references make much short-lived garbage.
  const thread = new Worker(script, { resourceLimits: { maxYoungGenerationSizeMb: 96 } });
  const measureFigures: Measurer['measureFigures'] = async (figures) => {
    thread.postMessage(figures);
    return (await once(thread, 'message'))[0] as TableRow[];
  };
  return { api: { measureFigures }, stop: () => void thread.terminate() };
}

export async function tablesCommand(
  { paper, table }: { readonly paper?: string; readonly table?: string },
  progress?: (line: string) => void,
  workerScript?: URL,
): Promise<Report> {
  const onProgress = (done: number, count: number): void =>
    progress?.(done < count ? `Measuring figure ${done} of ${count}` : '');
  const pool =
    workerScript && new Pool(() => startThread(workerScript), Math.min(availableParallelism(), MOST_THREADS));
  const rows = await tables({ paper, table, onProgress, pool });
  const titleOf = ({ paper, table, platform }: TableRow): string => `${paper}, Table ${table} (${platform})`;
  const sections = [...new Set(rows.map(titleOf))].map((title) =>
    describeTable(
      title,
      rows.filter((row) => titleOf(row) === title),
    ),
  );
  return {
    value: rows,
    text: [...sections, ...describeClaims(rows), ...(table ? describeRuns(rows) : []), TIMER_NOTE].join('\n\n'),
  };
}
