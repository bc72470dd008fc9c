// Other assemblers' syntax. A file in one fails at some early line for some small reason, and that message would
// not help.

import { TwiddleError } from '../errors.ts';
import type { FileFinder } from './text/files.ts';
import { quote } from './text/line.ts';

interface ForeignSyntax {
  readonly name: string;
  /** A line that gives it away. The groups hold the word that does. */
  readonly sign: RegExp;
  readonly advice: string;
}

/** The first whose sign is in the file is taken, so what two have in common belongs to the later one. */
const SYNTAXES: readonly ForeignSyntax[] = [
  {
    name: "IAR's assembler",
    sign: /^\s*(?:(NAME|MODULE|PUBLIC|PUBWEAK|SECTION|[RA]SEGN?|[ra]seg)\s+[\w`?]|(RSEG|SECTION)\s+\.|(?:\w+:?\s+)?(D[CS](?:8|16|32))\s)|^\w+:?\s+(MACRO)\b/,
    advice:
      '`.global` for PUBLIC, `.section` for RSEG and SECTION, `.macro NAME` and `.endm` with `\\` before each ' +
      'parameter, and on the AVR `lo8()` and `hi8()` for low() and high(). There, IAR also passes the first ' +
      'argument in r17:r16, and GCC in r25:r24',
  },
  {
    name: "Keil's assembler (armasm)",
    sign: /^\s+(AREA|area|EXPORT|IMPORT|PRESERVE8|ENDP|MEND|GBL[ALS])\b(?!\s*[:=(])|^(?:[\w|]+)?\s+(PROC|RN|DC[BWD])\b/,
    advice:
      '`.global` for EXPORT, `.section` for AREA, `.word` for DCD, `.equ` for EQU, `.req` for RN, a colon after ' +
      'each label and `@` before each comment',
  },
  {
    name: "Atmel's assembler (AVRASM2)",
    sign: /^\s*(?:\w+:\s*)?(\.(?:[cde]seg|def|device|d[bw]|endmacro)\b|\.(?:equ|set)\s+\w+\s*=)|^\s*[.#]include\s*["<](\w+def\.inc)|^[^;@]*,\s*((?:low|high)\()/i,
    advice:
      '`.text` and `.data` for .cseg and .dseg, `.byte` and `.word` for .db and .dw, `count = 16` for .def and ' +
      '.equ, `lo8()` and `hi8()` for low() and high(), and `#include <avr/io.h>` for the definitions of the chip. ' +
      'Addresses in flash count bytes, not words',
  },
];

const GNU_DIRECTIVE = /^[ \t]*\.(syntax|globa?l|text|section|type|thumb|thumb_func|rept)\b/m;
const BLOCK_COMMENT = /\/\*[^]*?(\*\/|$)/g;
/** A sign stands early in its line. */
const LONGEST_SIGN = 120;

/**
 * Does `work`, and if that fails in a file of another syntax, says so instead. Once statements run, the lines above
 * the failure have been understood, so what looks like a sign among them is a macro.
 */
export function withForeignSyntaxNamed(files: FileFinder, stage: 'reading' | 'running', work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof TwiddleError)) throw error;
    const { file = '', line = 1 } = (error as TwiddleError).location;
    const text = error.kind === 'assembly' && !error.message.includes('the limit of') ? files.open(file)?.text : '';
    if (!text) throw error;
    const [first, last] = GNU_DIRECTIVE.test(text) ? [line, line] : [stage === 'reading' ? 1 : line, Infinity];
    throw findSign(file, text, first, last) ?? error;
  }
}

function findSign(file: string, text: string, firstLine: number, lastLine: number): TwiddleError | undefined {
  const code = text.replace(BLOCK_COMMENT, (comment) => comment.replace(/[^\r\n]+/g, ' '));
  const lines = code.split(/\r\n?|\n/).slice(firstLine - 1, lastLine);
  for (const { name, sign, advice } of SYNTAXES) {
    const index = lines.findIndex((line) => sign.test(line.slice(0, LONGEST_SIGN)));
    if (index < 0) continue;
    const word = sign.exec(lines[index]!)!.slice(1).join('');
    const message = `${quote(word)} is the syntax of ${name}, and only GNU's is supported. Rewrite it with ${advice}`;
    return new TwiddleError('assembly', message, {
      file,
      line: firstLine + index,
      column: lines[index]!.indexOf(word) + 1,
    });
  }
  return undefined;
}
