// A jump to a label must not pass the annotations above it, though they share its address. C cannot know where the
// compiler will put its labels, so the records of native/c/annotations.h get that flag from the compiler's output.

const ANNOTATION = /^\s*twiddle_annotation 0, (\d+), "([^"]*)"/;
/** Branch targets and functions. Labels for the debugger have letters after `.L`. */
const JUMP_TARGET = /^\s*(\.L\d+|\w+):/;
const INSTRUCTION = /^\s*(\d+:\s*)?[a-z][a-z\d]*(\.[nw])?(\s+[^=\s]|\s*$)/;
const SECTION_CHANGE = /^\s*\.((push|pop)?section|text)\b/;

export function markAboveLabels(assembly: string): string {
  const lines = assembly.split('\n');
  /** Since the last instruction. */
  let pending: { index: number; isBelowLabel: boolean }[] = [];
  let isBelowLabel = false;
  for (const [index, line] of lines.entries()) {
    if (ANNOTATION.test(line)) pending.push({ index, isBelowLabel });
    if (JUMP_TARGET.test(line)) {
      for (const annotation of pending) {
        if (annotation.isBelowLabel) refuse(lines[annotation.index]!);
        lines[annotation.index] = lines[annotation.index]!.replace('0', '1');
      }
      [pending, isBelowLabel] = [[], true];
    }
    if (INSTRUCTION.test(line) || SECTION_CHANGE.test(line)) [pending, isBelowLabel] = [[], false];
  }
  return lines.join('\n');
}

function refuse(annotation: string): never {
  const [, line, file] = ANNOTATION.exec(annotation)!;
  throw new Error(
    `${file}:${line}: the compiler put this annotation between two labels of one address. ` +
      'Move it, or make its region a call of a function that is not inlined.',
  );
}
