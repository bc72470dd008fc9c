import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { csvFormatRows } from 'd3-dsv';
import {
  EXERCISES,
  graderFor,
  isAttempt,
  readAnswerSheet,
  type AnswerSheet,
  type Grade,
  type Grader,
  type Outcome,
} from '../../course/index.ts';
import { TwiddleError } from '../../errors.ts';
import { seededStreams } from '../../seeds.ts';
import { readText } from '../files.ts';
import { harmless, type Report } from './report.ts';

interface Submission extends Pick<AnswerSheet, 'name' | 'answers'> {
  readonly file: string;
  /** Why the file, or a part of it, cannot be graded. */
  readonly problem?: string;
}

interface Row extends Omit<Submission, 'answers'> {
  readonly seed: number;
  /** Of the exercises that were tried. */
  readonly grades: Readonly<Record<string, Grade>>;
}

const MOST_NAMED = 10;

/** Learning platforms often give each student a folder. Archives from a Mac add hidden copies. */
function filesIn(folder: string): { sheets: string[]; others: string[] } {
  const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  if (!isFolder(folder)) {
    throw new TwiddleError('file', `${folder} is not a folder. Name the one that holds the answers.`, { file: folder });
  }
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => !/(^|[/\\])\./.test(path) && !isFolder(join(folder, path)))
    .sort();
  const isSheet = (path: string): boolean => /\.json$/i.test(path);
  if (files.some(isSheet)) return { sheets: files.filter(isSheet), others: files.filter((path) => !isSheet(path)) };
  throw new TwiddleError('file', `${folder} holds no .json file of answers.`, { file: folder });
}

function readSubmission(folder: string, file: string): Submission {
  try {
    const { name, answers } = readAnswerSheet(readText(join(folder, file)), file);
    const unknown = Object.keys(answers).filter((id) => !EXERCISES.has(id));
    const problem = `${file} answers what is no exercise: ${unknown.join(', ')}.`;
    return { file, name, answers, ...(unknown.length > 0 && { problem }) };
  } catch (error) {
    if (error instanceof TwiddleError) return { file, name: '', answers: {}, problem: error.message };
    throw error;
  }
}

/** No student can know it without the whole class's answers, and yet the same folder always gets the same marks. */
function seedFrom(submissions: readonly Submission[]): number {
  const hash = createHash('sha256');
  for (const { answers } of submissions) for (const id of EXERCISES.keys()) hash.update(answers[id]?.text ?? '');
  return hash.digest().readUInt32BE();
}

async function gradesOf({ answers }: Submission, graders: ReadonlyMap<string, Grader>): Promise<Row['grades']> {
  const grades: Record<string, Grade> = {};
  for (const [id, exercise] of EXERCISES) {
    const text = answers[id]?.text ?? '';
    if (isAttempt(exercise, text)) grades[id] = await graders.get(id)!(text);
  }
  return grades;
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

/** A student whose answers came as a .txt or a .zip must not go unmarked in silence. */
function skippedNote(files: readonly string[]): string[] {
  const rest = files.length > MOST_NAMED ? ` and ${files.length - MOST_NAMED} more` : '';
  return files.length > 0 ? [`Skipped, since not .json: ${files.slice(0, MOST_NAMED).join(', ')}${rest}.`] : [];
}

export async function gradeCommand(folder: string, given?: number, progress?: (line: string) => void): Promise<Report> {
  const { sheets, others } = filesIn(folder);
  const submissions = sheets.map((file) => readSubmission(folder, file));
  const seed = given ?? seedFrom(submissions);
  // A bad seed must stop the command, or it would count against every answer.
  seededStreams(seed);
  const graders = new Map([...EXERCISES].map(([id, exercise]) => [id, graderFor(exercise, seed)]));
  const rows: Row[] = [];
  for (const submission of submissions) {
    progress?.(`Grading file ${rows.length + 1} of ${sheets.length}`);
    const { file, name, problem } = submission;
    rows.push({ file, name, seed, grades: await gradesOf(submission, graders), problem });
  }
  progress?.('');
  const heading = ['name', 'file', 'solved', 'slow', 'wrong', ...EXERCISES.keys(), 'problem'];
  const notes = [...rows.flatMap(({ problem }) => problem ?? []), ...skippedNote(others), `Graded with seed ${seed}.`];
  return { value: rows, text: csvFormatRows([heading, ...rows.map(cellsOf)]), aside: harmless(notes.join('\n')) };
}
