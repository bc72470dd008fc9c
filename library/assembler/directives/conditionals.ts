// `.if` and its family. A branch that is not taken is read over at once, so nothing else knows about skipping.

import type { Assembly, Directive, Directives } from '../assembly.ts';
import { isDefined } from '../expressions/symbols.ts';
import { readTightly } from '../macros/arguments.ts';
import { leadingDirective, type Conditional } from '../macros/input.ts';
import { Cursor } from '../text/cursor.ts';
import { fail, quote, type Spot } from '../text/line.ts';
import { readString } from '../text/strings.ts';

type Test = (cursor: Cursor, assembly: Assembly) => boolean;

const not =
  (test: Test): Test =>
  (cursor, assembly) =>
    !test(cursor, assembly);

const isZero: Test = (cursor, assembly) => assembly.readConstant(cursor) === 0n;
const isNegative: Test = (cursor, assembly) => assembly.readConstant(cursor) < 0n;
const isPositive: Test = (cursor, assembly) => assembly.readConstant(cursor) > 0n;
const isBlank: Test = (cursor) => cursor.takeRest() === '';

const isDefinedName: Test = (cursor, { symbols }) => {
  const symbol = symbols.find(cursor.expectName());
  return symbol !== undefined && isDefined(symbol);
};

const areSameText: Test = (cursor, { dialect }) => {
  const first = readTightly(cursor, dialect.punctuation, (character) => character === ',');
  cursor.expect(',');
  return first === readTightly(cursor, dialect.punctuation);
};

const areSameString: Test = (cursor) => {
  const first = readString(cursor);
  cursor.expect(',');
  return first === readString(cursor);
};

const TESTS: Readonly<Record<string, Test>> = {
  '.if': not(isZero),
  '.ifne': not(isZero),
  '.ifeq': isZero,
  '.iflt': isNegative,
  '.ifge': not(isNegative),
  '.ifgt': isPositive,
  '.ifle': not(isPositive),
  '.ifdef': isDefinedName,
  '.ifndef': not(isDefinedName),
  '.ifnotdef': not(isDefinedName),
  '.ifb': isBlank,
  '.ifnb': not(isBlank),
  '.ifc': areSameText,
  '.ifnc': not(areSameText),
  '.ifeqs': areSameString,
  '.ifnes': not(areSameString),
};

function opening(test: Test): Directive {
  return (cursor, assembly, spot) => {
    const holds = test(cursor, assembly);
    cursor.expectEnd();
    assembly.input.conditionals.push({ opening: spot, hasElse: false });
    if (!holds) skipBranches(assembly, false);
  };
}

/** Reads on to the first branch that holds, or if one has been taken already, to the `.endif`. */
function skipBranches(assembly: Assembly, wasTaken: boolean): void {
  const { input } = assembly;
  let depth = 0;
  for (let line = input.nextInBody(); line; line = input.nextInBody()) {
    const { name = '', offset = 0 } = leadingDirective(line) ?? {};
    if (name in TESTS) depth++;
    else if (name === '.endif' && depth-- === 0) return void input.conditionals.pop();
    else if (depth === 0 && (name === '.else' || name === '.elseif')) {
      startBranch(name, assembly, { line, offset });
      if (wasTaken) continue;
      const cursor = new Cursor(line);
      cursor.skip(offset + name.length - cursor.offset);
      const holds = name === '.else' || !isZero(cursor, assembly);
      cursor.expectEnd();
      if (holds) return;
    }
  }
}

function innermost(name: string, { input }: Assembly, spot: Spot): Conditional {
  return input.conditionals.at(-1) ?? fail(spot, `this ${quote(name)} has no \`.if\``);
}

function startBranch(name: string, assembly: Assembly, spot: Spot): void {
  const conditional = innermost(name, assembly, spot);
  if (conditional.hasElse) fail(spot, `${quote(name)} may not follow \`.else\``);
  conditional.hasElse = name === '.else';
}

/** Reaching one of these means that the branch before it was taken. */
function laterBranch(name: string): Directive {
  return (cursor, assembly, spot) => {
    if (name === '.elseif') cursor.takeRest();
    startBranch(name, assembly, spot);
    skipBranches(assembly, true);
  };
}

export const CONDITIONALS: Directives = {
  ...Object.fromEntries(Object.entries(TESTS).map(([name, test]) => [name, opening(test)])),
  '.else': laterBranch('.else'),
  '.elseif': laterBranch('.elseif'),
  '.endif': (_, assembly, spot) => {
    innermost('.endif', assembly, spot);
    assembly.input.conditionals.pop();
  },
};
