// Colours GNU assembly and explains its mnemonics. Whether the code is right is for the assembler to say.

import { StreamLanguage, syntaxHighlighting, type StringStream } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { hoverTooltip, type Tooltip } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { helpFor, type InstructionSet } from '../../library/index.ts';

interface State {
  isInComment: boolean;
  /** The next word is a label, a mnemonic, a macro or a directive. */
  isAtStatement: boolean;
}

const SYNTAX = {
  thumb: { comment: '@', separator: ';', register: /^([rsd]\d\d?|sp|lr|pc|ip|fp)$/i },
  avr: { comment: ';', separator: '$', register: /^(r\d\d?|[xyz][lh]?)$/i },
};

const WORD = /^[\p{L}\w.\\][\p{L}\w.\\@]*/u;

function blockComment(stream: StringStream, state: State): string {
  state.isInComment = !stream.match(/^.*?\*\//);
  if (state.isInComment) stream.skipToEnd();
  return 'comment';
}

function word(stream: StringStream, state: State, instructionSet: InstructionSet): string | null {
  const text = stream.current();
  if (!state.isAtStatement) {
    if (SYNTAX[instructionSet].register.test(text)) return 'typeName';
    return /^\d/.test(text) ? 'number' : text.startsWith('\\') ? 'propertyName' : null;
  }
  if (stream.eat(':')) return 'labelName';
  state.isAtStatement = false;
  if (text.startsWith('.')) return 'meta';
  return helpFor(text, instructionSet).length > 0 ? 'keyword' : 'variableName';
}

function token(stream: StringStream, state: State, instructionSet: InstructionSet): string | null {
  const { comment, separator } = SYNTAX[instructionSet];
  if (stream.sol()) state.isAtStatement = true;
  if (state.isInComment || stream.match('/*')) return blockComment(stream, state);
  if (stream.eatSpace()) return null;
  if (stream.match(comment) || stream.match('//')) {
    stream.skipToEnd();
    return stream.current().startsWith(`${comment}:`) ? 'atom' : 'comment';
  }
  if (stream.match(/^"(\\.|[^"\\])*"?/)) return 'string';
  if (state.isAtStatement && stream.match(/^#\s*\w+/)) {
    state.isAtStatement = false;
    return 'meta';
  }
  if (stream.match(WORD)) return word(stream, state, instructionSet);
  if (stream.next() === separator) state.isAtStatement = true;
  return null;
}

function mnemonicHelp(instructionSet: InstructionSet): Extension {
  return hoverTooltip(({ state }, position): Tooltip | null => {
    const { from, text } = state.doc.lineAt(position);
    const [start = 0, end = 0] = /^\s*(?:[\w.]+:\s*)?([\w.]+)/d.exec(text)?.indices![1] ?? [];
    const help = helpFor(text.slice(start, end), instructionSet);
    if (help.length === 0 || position < from + start || position > from + end) return null;
    const dom = Object.assign(document.createElement('p'), { className: 'help', textContent: help.join('\n') });
    return { pos: from + start, end: from + end, create: () => ({ dom }) };
  });
}

export function assemblyLanguage(instructionSet: InstructionSet): Extension {
  const language = StreamLanguage.define<State>({
    startState: () => ({ isInComment: false, isAtStatement: true }),
    token: (stream, state) => token(stream, state, instructionSet),
    languageData: { commentTokens: { line: SYNTAX[instructionSet].comment } },
  });
  return [language, syntaxHighlighting(classHighlighter), mnemonicHelp(instructionSet)];
}
