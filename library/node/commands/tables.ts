import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { grouped } from '../../grouped.ts';
import { differenceOf, Pool, tables, type Measurer, type PoolWorker, type TableRow } from '../../papers/index.ts';
import { columns, type Report } from './report.ts';

const TIMER_NOTE =
  'Published Arm figures include 24 to 55 cycles for reading a timer. Ours do not.\n' +
  'With --json, each row also has its id, board, layout and method, and notes on the printed figure.';

const STANDARDS_NOTE = '  Dilithium and Kyber are published for round 3. Ours are the standards, ML-DSA and ML-KEM.';

const shown = (value: number): string => (Number.isInteger(value) ? grouped(value) : value.toFixed(2));

function difference(row: TableRow): string {
  const percent = differenceOf(row)!;
  return `${percent > 0 ? '+' : ''}${percent.toFixed(1)}%`;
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
  paper?: string,
  progress?: (line: string) => void,
  workerScript?: URL,
): Promise<Report> {
  const onProgress = (done: number, count: number): void =>
    progress?.(done < count ? `Measuring figure ${done} of ${count}` : '');
  const pool =
    workerScript && new Pool(() => startThread(workerScript), Math.min(availableParallelism(), MOST_THREADS));
  const rows = await tables({ paper, onProgress, pool });
  const titleOf = ({ paper, table, platform }: TableRow): string => `${paper}, Table ${table} (${platform})`;
  const sections = [...new Set(rows.map(titleOf))].map((title) =>
    describeTable(
      title,
      rows.filter((row) => titleOf(row) === title),
    ),
  );
  return { value: rows, text: [...sections, TIMER_NOTE].join('\n\n') };
}
