// Labels for code that has no annotations: a register is said to hold whatever `.req` name the code last used for it.

import { CPUS } from '../../../emulator/boards.ts';
import type { Assembly } from '../assembly.ts';
import { REGISTERS } from '../registers.ts';
import type { Cursor } from '../text/cursor.ts';

const WORDS = /[\p{L}_$][\p{L}\w$]*/gu;
/** These write more than their first operand. */
const WRITES_SEVERAL = /^(ldrd|ldm|pop|[su]m(ul|la|aa|ls)l)/i;
const WRITES_BACK = /!|\]\s*,/;

export class RegisterNamer {
  readonly #assembly: Assembly;
  readonly #latestNames = new Map<number, string>();

  constructor(assembly: Assembly) {
    this.#assembly = assembly;
  }

  /** Adds `let`s for the instruction just assembled. Each costs a probe, so one that says nothing new is left out. */
  nameOperands(mnemonic: string, operands: string, { line }: Cursor): void {
    if (/^\s*\.req/i.test(operands)) return;
    const { annotations, board, instructions } = this.#assembly;
    const builtIn = REGISTERS[CPUS[board.cpu].instructionSet];
    const writesSeveral = WRITES_SEVERAL.test(mnemonic) || WRITES_BACK.test(operands);
    const named = new Set<number>();
    for (const [index, name] of (operands.match(WORDS) ?? []).entries()) {
      const [register] = instructions.registers.lookUp(name) ?? [];
      if (register === undefined || named.has(register)) continue;
      named.add(register);
      const isNews = index === 0 || writesSeveral || this.#latestNames.get(register) !== name;
      this.#latestNames.set(register, name);
      if (!isNews || builtIn.lookUp(name)) continue;
      // The dot keeps it apart from the names that pictures know.
      const text = `let .${name}: i32 = ${builtIn.names[register]}`;
      annotations.add({ ...line, text, isAnnotation: true, sourceAt: undefined, memo: undefined });
    }
  }
}
