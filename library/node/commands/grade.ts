import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { csvFormatRows } from 'd3-dsv';
import { EXERCISES, gradeAnswer, readAnswerSheet, type Grade, type Outcome } from '../../course/index.ts';
import { TwiddleError } from '../../errors.ts';
import { seededStreams } from '../../seeds.ts';
import { readText } from '../files.ts';
import { harmless, type Report } from './report.ts';

interface Row {
  readonly file: string;
  readonly name: string;
  /** Of the exercises that have an answer. */
  readonly grades: Readonly<Record<string, Grade>>;
  /** Why the file, or a part of it, was not graded. */
  readonly problem?: string;
}

/** Learning platforms often give each student a folder. Archives from a Mac add hidden copies. */
function sheetsIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new TwiddleError('file', `${folder} is not a folder. Name the one that holds the answers.`, { file: folder });
  }
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const sheets = paths.filter((path) => /(^|[/\\])[^./\\][^/\\]*\.json$/i.test(path)).sort();
  if (sheets.length > 0) return sheets;
  throw new TwiddleError('file', `${folder} holds no .json file of answers.`, { file: folder });
}

async function gradeSheet(folder: string, file: string, seed: number): Promise<Row> {
  try {
    const { name, answers } = readAnswerSheet(readText(join(folder, file)), file);
    const grades: Record<string, Grade> = {};
    for (const [id, exercise] of EXERCISES) {
      if (answers[id]) grades[id] = await gradeAnswer(exercise, answers[id].text, seed);
    }
    const unknown = Object.keys(answers).filter((id) => !EXERCISES.has(id));
    return { file, name, grades, ...(unknown.length > 0 && { problem: `No such exercise: ${unknown.join(', ')}.` }) };
  } catch (error) {
    if (error instanceof TwiddleError) return { file, name: '', grades: {}, problem: error.message };
    throw error;
  }
}

/** A spreadsheet runs a cell that starts like a formula, and in some locales a semicolon starts a new cell. */
const asText = (text: string): string =>
  harmless(text.replace(/\s+/g, ' ').trim()).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");

function cellsOf({ name, file, grades, problem = '' }: Row): string[] {
  const count = (outcome: Outcome): string =>
    String(Object.values(grades).filter((grade) => grade.outcome === outcome).length);
  const outcomes = [...EXERCISES.keys()].map((id) => grades[id]?.outcome ?? '');
  return [asText(name), asText(file), count('solved'), count('slow'), count('wrong'), ...outcomes, asText(problem)];
}

export async function gradeCommand(folder: string, seed = 1, progress?: (line: string) => void): Promise<Report> {
  // A bad seed must stop the command, or it would count against every answer.
  seededStreams(seed);
  const files = sheetsIn(folder);
  const rows: Row[] = [];
  for (const file of files) {
    progress?.(`Grading file ${rows.length + 1} of ${files.length}`);
    rows.push(await gradeSheet(folder, file, seed));
  }
  progress?.('');
  const heading = ['name', 'file', 'solved', 'slow', 'wrong', ...EXERCISES.keys(), 'problem'];
  const problems = rows.flatMap(({ problem }) => problem ?? []);
  const aside = problems.length > 0 ? harmless(problems.join('\n')) : undefined;
  return { value: rows, text: csvFormatRows([heading, ...rows.map(cellsOf)]), aside };
}
