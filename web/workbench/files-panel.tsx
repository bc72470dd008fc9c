import type { Cpu } from '../../library/index.ts';
import { AssemblyEditor, type Remark } from '../editor/assembly-editor.tsx';
import { countOf } from '../numbers.tsx';
import { FileChooser } from './file-chooser.tsx';
import type { Desk } from './use-desk.ts';
import { baseName, sizeOf, withoutFile, type WorkFile } from './work/work.ts';
import '../pictures/picture-tabs.css';

interface FilesPanelProps {
  readonly desk: Desk;
  readonly cpu: Cpu;
  readonly remarks: readonly Remark[];
}

function FileTabs({ desk, remarks }: Omit<FilesPanelProps, 'cpu'>): React.JSX.Element {
  const { files, work, originals, current } = desk;
  const names = files.map(({ name }) => baseName(name));
  const isAmbiguous = (name: string): boolean => names.indexOf(name) !== names.lastIndexOf(name);
  return (
    <div className="picture-tabs file-tabs" role="group" aria-label="Files">
      {files.map((file) => {
        const { name } = file;
        const isEdited = originals.size > 0 && work.files.includes(file);
        const hasError = remarks.some((remark) => remark.file === name && !remark.isWarning);
        return (
          <button key={name} title={name} aria-pressed={file === current} onClick={() => desk.show(name)}>
            {isAmbiguous(baseName(name)) ? name : baseName(name)}
            {(hasError || isEdited) && (
              <small className={hasError ? 'problem' : undefined}>{hasError ? ' error' : ' edited'}</small>
            )}
          </button>
        );
      })}
    </div>
  );
}

function Contents({ desk, cpu, remarks, file }: FilesPanelProps & { readonly file: WorkFile }): React.JSX.Element {
  const { name } = file;
  if (!('text' in file)) {
    return (
      <p className="binary">
        {name} is a binary file of {countOf(sizeOf(file), 'byte')}.
      </p>
    );
  }
  const isCompiled = name.endsWith('.c') || (name.endsWith('.h') && desk.originals.has(name));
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
  const { desk, remarks } = props;
  const file = desk.current!;
  const isOriginal = desk.originals.has(file.name);
  const drop = (): void => {
    // Undo brings an edit back, but not a file.
    if (isOriginal || confirm(`Remove ${file.name} from this work?`)) desk.edit((work) => withoutFile(work, file.name));
  };
  return (
    <section className="panel files" aria-label="Editor">
      <FileTabs desk={desk} remarks={remarks} />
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
