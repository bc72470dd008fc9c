// From source to object: run every statement, lay the sections out, then fill in what depended on addresses.

import { CPUS, type Board } from '../../emulator/boards.ts';
import type { ObjectFile } from '../elf/index.ts';
import { TwiddleError } from '../errors.ts';
import { checkBoard, checkOptions, checkText } from '../misuse.ts';
import { RegisterNamer } from './annotations/register-names.ts';
import { annotationSection } from './annotations/section.ts';
import { Assembly } from './assembly.ts';
import { AVR_DIALECT } from './avr/dialect.ts';
import { padSectionEnds } from './directives/padding.ts';
import { withForeignSyntaxNamed } from './foreign.ts';
import { buildObject } from './object-file.ts';
import { preprocess, type Defines } from './preprocessor/preprocess.ts';
import { layOutSections } from './sections/layout.ts';
import { sourceMapSection } from './source-map.ts';
import { runStatements } from './statements.ts';
import { FileFinder, linesOf, type SourceFile, type SourceFiles } from './text/files.ts';
import type { SourceLine } from './text/line.ts';
import { scanLines } from './text/scan.ts';
import { THUMB_DIALECT } from './thumb/dialect.ts';

export interface AssembleOptions extends SourceFiles {
  readonly board: Board;
  /** Macros for the preprocessor of a .S file, such as `{ MODE: 3, 'HALF(x)': '((x) / 2)' }`. */
  readonly defines?: Defines;
  /** Annotates each use of a register's name from `.req` or `#define`, so that code without annotations of its own has labelled registers. */
  readonly namesRegisters?: boolean;
}

const DIALECTS = { thumb: THUMB_DIALECT, avr: AVR_DIALECT };

/** Assembles a file in GNU syntax. The first mistake in it is thrown as a `TwiddleError` with its location. */
export function assemble(path: string, options: AssembleOptions): ObjectFile {
  checkText('The path', path);
  checkBoard(options?.board);
  checkOptions({ ...options, board: undefined, read: options.read ?? null });
  const { instructionSet } = CPUS[options.board.cpu];
  const files = new FileFinder(options);
  const assembly = new Assembly(options.board, DIALECTS[instructionSet], files);
  const { input, sections } = assembly;
  const file = files.open(path);
  if (!file) throw new TwiddleError('assembly', `cannot read ${path}`, { file: path });
  withForeignSyntaxNamed(files, 'reading', () => input.start(statementsOf(file, files, assembly, options.defines)));
  const namer = options.namesRegisters ? new RegisterNamer(assembly, files) : undefined;
  withForeignSyntaxNamed(files, 'running', () => runStatements(assembly, namer));

  assembly.instructions.finish?.();
  for (const step of assembly.finalSteps) step();
  layOutSections(sections.all, assembly.budget);
  for (const fixup of assembly.fixups) fixup();
  padSectionEnds(assembly);

  const addressRelocation = assembly.dialect.dataRelocations[4]!;
  const extras = [
    sourceMapSection(sections.all, addressRelocation),
    annotationSection(assembly.annotations.finish(), addressRelocation),
  ].filter((section) => section.bytes.length > 0);
  return { path, instructionSet, ...buildObject(assembly, instructionSet, extras) };
}

/** As with GCC, the name of the file decides whether the preprocessor reads it. */
function statementsOf(file: SourceFile, files: FileFinder, assembly: Assembly, defines?: Defines): SourceLine[] {
  const { board, budget, dialect } = assembly;
  const { punctuation } = dialect;
  if (!/\.(S|sx)$/.test(file.path)) {
    return scanLines(linesOf(file), punctuation, budget, 'it reads only .S files, so give this one a capital S');
  }
  return scanLines(preprocess(file, { files, board, budget, punctuation, defines }), punctuation, budget);
}
