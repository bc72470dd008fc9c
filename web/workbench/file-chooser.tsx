import { useRef, type ReactNode } from 'react';
import { chosenFiles, type Offered } from './work/read-files.ts';

interface FileChooserProps {
  readonly kind: 'file' | 'files' | 'folder';
  readonly onChoose: (offered: Offered[]) => void;
  readonly children: ReactNode;
}

export function FileChooser({ kind, onChoose, children }: FileChooserProps): React.JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: React.ChangeEvent<HTMLInputElement>): void => {
    const files = Array.from(currentTarget.files ?? []);
    // Choosing the same file again, after rebuilding it, must count as a change.
    currentTarget.value = '';
    if (files.length > 0) onChoose(chosenFiles(files));
  };
  const folder = kind === 'folder' && { webkitdirectory: '' };
  return (
    <>
      <button onClick={() => input.current!.click()}>{children}</button>
      <input ref={input} type="file" hidden multiple={kind === 'files'} onChange={onChange} {...folder} />
    </>
  );
}
