// Assembles an answer, and has it tried unless the same machine code has been tried before.

import { bytesToHex } from '@noble/hashes/utils.js';
import { readAnnotations, readSourceMap, type Annotation } from '../assembler/index.ts';
import { Contract } from '../catalog/contract.ts';
import { link, readElf, type ElfFile } from '../elf/index.ts';
import { TwiddleError } from '../errors.ts';
import { toObject } from '../loader/index.ts';
import { findBoard, Program } from '../machine/index.ts';
import { adviseOnSyntax, adviseOnUnreachedLine } from './advice.ts';
import { casesFor, type Case } from './cases.ts';
import type { CodeExercise } from './exercise.ts';
import { ANSWER_SYMBOL, boardFor, filesOf, FRAME_FILE } from './frame.ts';
import type { Grade, Grader } from './grade.ts';
import { Trial } from './trial.ts';

function linkAnswer(exercise: CodeExercise, text: string): { elf: ElfFile; load: () => Promise<Program> } {
  const [answer, frame] = filesOf(exercise, text);
  const board = findBoard(exercise.cpu, boardFor(exercise));
  const object = toObject(frame, board, { read: (path) => (path === answer.name ? answer.text : undefined) });
  const bytes = link([object], { board, trapsUndefined: true });
  return { elf: readElf(bytes, FRAME_FILE), load: () => Program.load(bytes, board) };
}

/** It is read beside an answer that cannot have changed it. */
export const contractOf = async (exercise: CodeExercise): Promise<Contract> =>
  new Contract(await linkAnswer(exercise, 'nop').load(), ANSWER_SYMBOL);

/** An answer that could restate its contract, or declare a secret public, would be grading itself. */
function refuseContractLines(annotations: readonly Annotation[]): void {
  const own = annotations.find(
    ({ file, statement: { form } }) => form === 'public' || (file !== FRAME_FILE && (form === 'in' || form === 'out')),
  );
  if (!own) return;
  const message = `The contract is given, so an answer may not have the annotation \`${own.statement.form}\`.`;
  throw new TwiddleError('assembly', message, { file: own.file, line: own.line });
}

/** All that a run can depend on. Most of a class's answers differ only in their comments and spacing. */
const fingerprintOf = ({ segments, symbols }: ElfFile, annotations: readonly Annotation[]): string =>
  JSON.stringify(
    [segments.map((segment) => ({ ...segment, bytes: bytesToHex(segment.bytes) })), symbols, annotations],
    (_, value: unknown) => (typeof value === 'bigint' ? String(value) : value),
  );

/** The same code may stand on other lines of another answer. */
function withLineIn(elf: ElfFile, grade: Grade): Grade {
  const address = grade.location?.address;
  if (address === undefined) return grade;
  const { file, line } = readSourceMap(elf).stackAt(address).at(-1) ?? {};
  return { ...grade, location: { file, line, address } };
}

export function codeGrader(exercise: CodeExercise, seed: number): Grader {
  const known = new Map<string, Grade>();
  let setting: Promise<[Contract, Case[]]> | undefined;

  async function run(text: string): Promise<Grade> {
    const { elf, load } = linkAnswer(exercise, text);
    const annotations = readAnnotations(elf);
    refuseContractLines(annotations);
    const fingerprint = fingerprintOf(elf, annotations);
    const earlier = known.get(fingerprint);
    if (earlier) return withLineIn(elf, earlier);
    setting ??= contractOf(exercise).then((contract) => [contract, casesFor(exercise, contract, seed)]);
    const [contract, cases] = await setting;
    const grade = await new Trial(exercise, contract, await load()).grade(cases);
    known.set(fingerprint, grade);
    return grade;
  }

  return async (text) => {
    try {
      const grade = await run(text);
      const advice = grade.failedStage === 'correctness' && adviseOnUnreachedLine(exercise, text);
      return advice ? { ...grade, message: `${grade.message} ${advice}` } : grade;
    } catch (error) {
      if (!(error instanceof TwiddleError)) throw error;
      const { message, location } = adviseOnSyntax(exercise, text, error.location) ?? error;
      return { outcome: 'wrong', failedStage: 'assembly', message, location };
    }
  };
}
