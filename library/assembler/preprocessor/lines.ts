// The lines that the preprocessor works on: continued lines are joined, and each of C's comments becomes a space. It
// knows nothing of the assembler's own comments, so a `/*` or a final backslash counts inside those too.

import type { Budget } from '../limits.ts';
import { LineBuilder, sliceOf } from '../text/builder.ts';
import { startOf, type SourceLine, type Spot } from '../text/line.ts';
import { refuseOpenComment } from '../text/scan.ts';
import { QUOTED } from './tokens.ts';

const FINAL_BACKSLASH = /\\[ \t\f\v]*$/;
const MAY_GO_ON = /\/\*|\\[ \t\f\v]*$/;
const COMMENT_OR_QUOTED = new RegExp(`/[/*]|${QUOTED}`, 'g');

/** Keeping track of a line that is put together takes about as much memory as this many tokens. */
const TOKENS_PER_JOIN = 4;

export function logicalLines(lines: readonly SourceLine[], budget: Budget): SourceLine[] {
  budget.tokens.spend(lines.length, startOf(lines[0]!));
  const reader = new LineReader(lines, budget);
  const result: SourceLine[] = [];
  for (let line = reader.next(); line; line = reader.next()) if (line.text !== '') result.push(line);
  return result;
}

class LineReader {
  readonly #lines: readonly SourceLine[];
  readonly #budget: Budget;
  #index = 0;

  constructor(lines: readonly SourceLine[], budget: Budget) {
    this.#lines = lines;
    this.#budget = budget;
  }

  next(): SourceLine | undefined {
    const line = this.#lines[this.#index];
    if (line && MAY_GO_ON.test(line.text)) return this.#withoutComments(this.#nextJoined()!);
    this.#index++;
    return line?.text.includes('//') ? sliceOf(line, 0, startOfComment(startOf(line))) : line;
  }

  #nextJoined(): SourceLine | undefined {
    if (this.#index >= this.#lines.length) return undefined;
    const joined = new LineBuilder();
    for (let line = this.#lines[this.#index++]; line; line = this.#lines[this.#index++]) {
      const backslash = line.text.search(FINAL_BACKSLASH);
      joined.addSlice(line, 0, backslash < 0 ? undefined : backslash);
      if (backslash < 0) break;
    }
    return joined.finish();
  }

  #withoutComments(line: SourceLine): SourceLine {
    const code = new LineBuilder();
    let rest: Spot = { line, offset: 0 };
    for (;;) {
      this.#budget.tokens.spend(TOKENS_PER_JOIN, rest);
      const comment = { line: rest.line, offset: startOfComment(rest) };
      code.addSlice(rest.line, rest.offset, comment.offset);
      if (!comment.line.text.startsWith('/*', comment.offset)) return code.finish();
      code.add(' ', comment);
      rest = this.#afterComment(comment);
    }
  }

  #afterComment(opening: Spot): Spot {
    let offset = opening.offset + 2;
    for (let line: SourceLine | undefined = opening.line; line; line = this.#nextJoined(), offset = 0) {
      const close = line.text.indexOf('*/', offset);
      if (close >= 0) return { line, offset: close + 2 };
    }
    refuseOpenComment(opening);
  }
}

/** Or the end of the line. */
function startOfComment({ line: { text }, offset }: Spot): number {
  COMMENT_OR_QUOTED.lastIndex = offset;
  for (let match = COMMENT_OR_QUOTED.exec(text); match; match = COMMENT_OR_QUOTED.exec(text)) {
    if (match[0].startsWith('/')) return match.index;
  }
  return text.length;
}
