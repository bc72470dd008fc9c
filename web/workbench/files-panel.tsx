import type { Cpu } from '../../library/index.ts';
import { AssemblyEditor, type Remark } from '../editor/assembly-editor.tsx';
import { countOf } from '../numbers.tsx';
import { FileChooser } from './file-chooser.tsx';
import type { Desk } from './use-desk.ts';
import { isC, shortName, sizeOf, withoutFile, type WorkFile } from './work/work.ts';
import '../pictures/picture-tabs.css';

interface FilesPanelProps {
  readonly desk: Desk;
  readonly cpu: Cpu;
  readonly remarks: readonly Remark[];
  /** It is on show until another is chosen. By default, the first is. */
  readonly mainFile?: string;
}

type FileProps = FilesPanelProps & { readonly file: WorkFile };

function FileTabs({ desk, remarks, file: current }: FileProps): React.JSX.Element {
  const { files, work, originals } = desk;
  return (
    <div className="picture-tabs file-tabs" role="group" aria-label="Files">
      {files.map((file) => {
        const { name } = file;
        const change = originals.size > 0 && work.files.includes(file) && (originals.has(name) ? 'edited' : 'added');
        const hasError = remarks.some((remark) => remark.file === name && !remark.isWarning);
        return (
          <button key={name} title={name} aria-pressed={file === current} onClick={() => desk.show(name)}>
            {shortName(name, files)}
            {(hasError || change) && (
              <small className={hasError ? 'problem' : undefined}> {hasError ? 'error' : change}</small>
            )}
          </button>
        );
      })}
    </div>
  );
}

function Contents({ desk, cpu, remarks, file }: FileProps): React.JSX.Element {
  const { name } = file;
  if (!('text' in file)) {
    return (
      <p className="binary">
        {name} is a binary file of {countOf(sizeOf(file), 'byte')}.
      </p>
    );
  }
  const isCompiled = isC(name) || (name.endsWith('.h') && desk.originals.has(name));
  const onChange = isCompiled ? undefined : (text: string): void => desk.put([{ name, text }]);
  return (
    <>
      {isCompiled && (
        <p className="aside">There is no C compiler here. To try other code, add assembly or an object file.</p>
      )}
      <AssemblyEditor
        file={name}
        text={file.text}
        cpu={cpu}
        onChange={onChange}
        remarks={remarks}
        reveal={desk.revealed}
      />
    </>
  );
}

export function FilesPanel(props: FilesPanelProps): React.JSX.Element {
  const { desk, mainFile } = props;
  const file = desk.chosen ?? desk.files.find(({ name }) => name === mainFile) ?? desk.files[0]!;
  const isOriginal = desk.originals.has(file.name);
  const drop = (): void => {
    // Undo brings an edit back, but not a file.
    if (isOriginal || confirm(`Remove ${file.name} from this work?`)) desk.edit((work) => withoutFile(work, file.name));
  };
  return (
    <section className="panel files" aria-label="Editor">
      <FileTabs {...props} file={file} />
      <Contents {...props} file={file} />
      <div className="file-actions">
        <FileChooser kind="files" onChoose={desk.add}>
          Add files
        </FileChooser>
        <FileChooser kind="folder" onChoose={desk.add}>
          Add a folder
        </FileChooser>
        <button onClick={drop}>{isOriginal ? 'Revert this file' : 'Remove this file'}</button>
      </div>
    </section>
  );
}
