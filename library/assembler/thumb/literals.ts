// `ldr r0, =VALUE`: a move if one will do, and otherwise a load from the next literal pool.

import { PC, SP } from '../../../emulator/isa/thumb/fields.ts';
import type { Assembly } from '../assembly.ts';
import { addDatum } from '../directives/data.ts';
import { padTo } from '../directives/padding.ts';
import { newSymbol, referenceTo, type AssemblySymbol, type Expression } from '../expressions/symbols.ts';
import { NUMBER, REGISTER, type Operand } from '../instructions/operands.ts';
import type { SectionBuilder } from '../sections/section.ts';
import { fail, type Spot } from '../text/line.ts';
import { Trie } from '../trie.ts';
import { isFloatImmediate } from './float-operands.ts';
import type { ThumbInstruction } from './instruction.ts';
import { SINGLE } from './registers.ts';
import type { Selector } from './select.ts';

const MOST_LITERALS = 1024;
const LOAD = /^(ldr(s?[bh])?|vldr)$/;

interface Literal {
  readonly expression: Expression;
  readonly label: AssemblySymbol;
}

interface Pool {
  readonly literals: Literal[];
  /** By the symbol that a value counts from, if any, and then by its addend. */
  readonly byValue: Trie<AssemblySymbol | bigint | undefined, Literal>;
}

export class LiteralPools {
  readonly #assembly: Assembly;
  readonly #selector: Selector;
  readonly #pools = new Map<SectionBuilder, Pool>();

  constructor(assembly: Assembly, selector: Selector) {
    this.#assembly = assembly;
    this.#selector = selector;
  }

  /** The instruction that does what `load`, whose last operand is `literal`, asks for. */
  replace(load: ThumbInstruction, literal: Operand): ThumbInstruction {
    const [rt] = load.operands;
    const isFloat = load.mnemonic === 'vldr';
    if (!LOAD.test(load.mnemonic) || load.operands.length !== 2 || rt!.shape !== (isFloat ? SINGLE : REGISTER)) {
      fail(literal.spot, 'only a load of one 32-bit register takes `=`, as in `ldr r0, =value`');
    }
    const { expression } = literal.pending!;
    const known = this.#assembly.resolver.numberIfKnown(expression, literal.spot);
    if (known !== undefined && (isFloat ? isFloatImmediate(Number(known)) : rt!.value !== SP && rt!.value !== PC)) {
      // The narrow `movs` would change the flags.
      const constant = { shape: NUMBER, value: Number(known), spot: literal.spot };
      const move = { ...load, mnemonic: isFloat ? 'vmov' : 'mov', operands: [rt!, constant], bytes: 4 } as const;
      if (this.#selector.attempt(move)) return load.bytes === 2 ? refuseNarrow(load) : move;
    }
    const pending = { expression: referenceTo(this.#share(expression, literal.spot).label), isLiteral: true };
    return { ...load, operands: [rt!, { ...literal, shape: NUMBER, pending }] };
  }

  /** `.ltorg` */
  place(spot: Spot): void {
    const assembly = this.#assembly;
    const pool = this.#pools.get(assembly.section);
    if (!pool) return;
    this.#pools.delete(assembly.section);
    padTo(4, assembly, spot);
    for (const { expression, label } of pool.literals) {
      label.position = assembly.startData(label.spot);
      addDatum({ expression }, 4, assembly, label.spot);
    }
  }

  /** What no `.ltorg` has placed goes at the end of its section. */
  placeRemaining(): void {
    for (const [section, { literals }] of this.#pools) {
      this.#assembly.sections.enter(section);
      this.place(literals[0]!.label.spot);
    }
  }

  #share(expression: Expression, spot: Spot): Literal {
    const { section, resolver } = this.#assembly;
    const pool: Pool = this.#pools.get(section) ?? { literals: [], byValue: new Trie() };
    this.#pools.set(section, pool);
    const value = resolver.attempt(expression, spot);
    const shared = value && !value.minus ? pool.byValue.child(value.plus).child(value.addend) : undefined;
    if (shared?.value) return shared.value;

    if (pool.literals.length === MOST_LITERALS) {
      fail(spot, `a literal pool holds at most ${MOST_LITERALS} values: put \`.ltorg\` after a branch above this`);
    }
    const literal = { expression, label: newSymbol('.', spot) };
    pool.literals.push(literal);
    if (shared) shared.value = literal;
    return literal;
  }
}

function refuseNarrow({ spot }: ThumbInstruction): never {
  fail(spot, 'this constant is loaded by a 32-bit move: leave out the `.n`');
}
