// An editor for our assembly languages. It brings CodeMirror with it, so import it only from what loads on demand.

import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { lintGutter, lintKeymap, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension, type Text } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { CPUS, type Cpu, type ErrorLocation } from '../../library/index.ts';
import { assemblyLanguage } from './language.ts';
import './editor.css';

/** Something to point out, if it is in the file on show. */
export interface Remark extends ErrorLocation {
  readonly message: string;
  /** The code runs in spite of it. */
  readonly isWarning?: boolean;
}

interface AssemblyEditorProps {
  /** Each file keeps its own cursor and undo history. */
  readonly file: string;
  readonly text: string;
  readonly cpu: Cpu;
  /** Without it, the text can only be read. */
  readonly onChange?: (text: string) => void;
  readonly remarks: readonly Remark[];
  /** Takes the focus and the cursor to a line, each time that this is a new object. */
  readonly reveal?: ErrorLocation;
}

/** From the column to the end of its word, or else the line without its indentation. */
function spanOf(text: Text, { line = 1, column }: ErrorLocation): { from: number; to: number } {
  const { from, text: code } = text.line(Math.min(Math.max(line, 1), text.lines));
  const start = column === undefined ? Math.max(code.search(/\S/), 0) : Math.min(column - 1, code.length);
  const length = column === undefined ? code.length - start : /^.?[\w.]*/.exec(code.slice(start))![0].length;
  return { from: from + start, to: from + start + length };
}

function diagnosticsOf(text: Text, file: string, remarks: readonly Remark[]): Diagnostic[] {
  return remarks
    .filter((remark) => remark.file === file && remark.line !== undefined)
    .map((remark) => ({
      ...spanOf(text, remark),
      message: remark.message,
      severity: remark.isWarning ? 'warning' : 'error',
    }));
}

/** Tab is left to move the focus, so that nobody is trapped in the editor. */
function extensionsFor(file: string, cpu: Cpu, isReadOnly: boolean): Extension {
  return [
    lintGutter(),
    lineNumbers(),
    highlightActiveLine(),
    highlightSelectionMatches(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
    assemblyLanguage(CPUS[cpu].instructionSet),
    EditorState.readOnly.of(isReadOnly),
    EditorState.tabSize.of(8),
    EditorView.contentAttributes.of({ 'aria-label': `Text of ${file}`, tabindex: '0' }),
  ];
}

export function AssemblyEditor({ file, text, cpu, onChange, remarks, reveal }: AssemblyEditorProps): React.JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const putAside = useRef(new Map<string, EditorState>());
  const isReadOnly = !onChange;

  const report = useEffectEvent((doc: Text) => doc.toString() !== text && onChange?.(doc.toString()));
  const firstText = useEffectEvent(() => text);
  useLayoutEffect(() => {
    const [states, key] = [putAside.current, `${cpu} ${isReadOnly} ${file}`];
    const listener = EditorView.updateListener.of(({ docChanged, state }) => docChanged && report(state.doc));
    const extensions = [extensionsFor(file, cpu, isReadOnly), listener];
    const state = states.get(key) ?? EditorState.create({ doc: firstText(), extensions });
    const scrollTo = EditorView.scrollIntoView(state.selection.main.head, { y: 'center' });
    const editor = new EditorView({ parent: frame.current!, state, ...(states.has(key) && { scrollTo }) });
    view.current = editor;
    return () => {
      states.set(key, editor.state);
      editor.destroy();
    };
  }, [file, cpu, isReadOnly]);

  useLayoutEffect(() => {
    const editor = view.current!;
    const [{ doc }, insert] = [editor.state, editor.state.toText(text)];
    if (!doc.eq(insert)) editor.dispatch({ changes: { from: 0, to: doc.length, insert } });
  }, [file, cpu, isReadOnly, text]);

  useEffect(() => {
    const editor = view.current!;
    editor.dispatch(setDiagnostics(editor.state, diagnosticsOf(editor.state.doc, file, remarks)));
  }, [file, cpu, isReadOnly, remarks]);

  useEffect(() => {
    if (!reveal) return;
    const editor = view.current!;
    const { from } = spanOf(editor.state.doc, reveal);
    editor.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
    editor.focus();
  }, [reveal]);

  return <div ref={frame} className="assembly-editor" />;
}
