// Labels for code that has no annotations: a register is said to hold whatever name the code last used for it,
// from a `.req` or a `#define`.

import { CPUS } from '../../../emulator/boards.ts';
import type { Assembly } from '../assembly.ts';
import { REGISTERS } from '../registers.ts';
import { linesOf, type FileFinder } from '../text/files.ts';
import { asWritten, type SourceLine, type Spot } from '../text/line.ts';

const WORDS = /[\p{L}_$][\p{L}\w$]*/gu;
/** These write more than their first operand. */
const WRITES_SEVERAL = /^(ldrd|ldm|pop|[su]m(ul|la|aa|ls)l)/i;
const WRITES_BACK = /!|\]\s*,/;

/** A whole word, and not the name of a macro with arguments. */
const PLAIN_NAME = /(?<![\w\\])[A-Za-z_]\w*(?![\w(])/y;

export class RegisterNamer {
  readonly #assembly: Assembly;
  readonly #files: FileFinder;
  readonly #linesByFile = new Map<string, readonly SourceLine[]>();
  readonly #latestNames = new Map<number, string>();

  constructor(assembly: Assembly, files: FileFinder) {
    this.#assembly = assembly;
    this.#files = files;
  }

  /** The word that stood at a spot before the preprocessor replaced it. */
  #nameAsWritten(spot: Spot): string | undefined {
    const { line, offset } = asWritten(spot);
    if (!this.#linesByFile.has(line.file)) {
      const file = this.#files.open(line.file);
      this.#linesByFile.set(line.file, file ? linesOf(file) : []);
    }
    PLAIN_NAME.lastIndex = line.column - 1 + offset;
    return PLAIN_NAME.exec(this.#linesByFile.get(line.file)![line.number - 1]?.text ?? '')?.[0];
  }

  /** Adds `let`s for the instruction just assembled. Each costs a probe, so one that says nothing new is left out. */
  nameOperands(mnemonic: string, { line, offset }: Spot): void {
    const start = offset + mnemonic.length;
    const operands = line.text.slice(start);
    if (/^\s*\.req/i.test(operands)) return;
    const { annotations, board, instructions } = this.#assembly;
    const builtIn = REGISTERS[CPUS[board.cpu].instructionSet];
    const writesSeveral = WRITES_SEVERAL.test(mnemonic) || WRITES_BACK.test(operands);
    const named = new Set<number>();
    for (const [index, word] of [...operands.matchAll(WORDS)].entries()) {
      const group = instructions.registers.lookUp(word[0]) ?? [];
      const [register] = group;
      if (register === undefined || named.has(register)) continue;
      const name = builtIn.lookUp(word[0])
        ? (this.#nameAsWritten({ line, offset: start + word.index }) ?? word[0])
        : word[0];
      named.add(register);
      const isNews = index === 0 || writesSeveral || this.#latestNames.get(register) !== name;
      this.#latestNames.set(register, name);
      if (!isNews || builtIn.lookUp(name)) continue;
      // The dot keeps it apart from the names that pictures know.
      const type = builtIn.bits === 32 ? 'i32' : `u${builtIn.bits * group.length}`;
      const text = `let .${name}: ${type} = ${group.map((each) => builtIn.names[each]).join(':')}`;
      annotations.add({ ...line, text, isAnnotation: true, sourceAt: undefined, memo: undefined });
    }
  }
}
