// Exporting answers, to hand them in or carry them away, and importing them again.

import { useState } from 'react';
import { MOST_SHEET_BYTES, readAnswerSheet, writeAnswerSheet } from '../../library/index.ts';
import { download } from '../download.ts';
import { FileChooser } from '../workbench/file-chooser.tsx';
import { fromSheet, NAME_KEY, save, toSheet, useProgress, type Records } from './progress.ts';
import { useDraft } from './use-draft.ts';

interface Status {
  readonly message: string;
  readonly isProblem?: boolean;
  /** What the file has in place of something that is already here. */
  readonly clashes?: Records;
}

function saveAll(records: Records): void {
  for (const [key, record] of records) save(key, () => record);
}

/** Takes in whatever would overwrite nothing. */
async function importSheet(file: File, records: Records): Promise<Status> {
  const sheet = readAnswerSheet(await file.slice(0, MOST_SHEET_BYTES + 1).text(), file.name);
  const incoming = [...fromSheet(sheet)];
  const clashes = new Map(incoming.filter(([key, { text }]) => (records.get(key)?.text || text) !== text));
  saveAll(new Map(incoming.filter(([key]) => !clashes.has(key))));
  const read = `Read the answers of ${sheet.name}.`;
  if (clashes.size === 0) return { message: read };
  return { message: `${read} This browser has something else in place of ${clashes.size} of its entries.`, clashes };
}

export function HandIn(): React.JSX.Element {
  const { records } = useProgress();
  const [name, setName] = useDraft(NAME_KEY, '');
  const [status, setStatus] = useState<Status>();
  const exportSheet = (): void => {
    if (name.trim() === '') return setStatus({ message: 'Give your name first, for the file.', isProblem: true });
    const file = `answers-${name.match(/[\p{L}\p{M}\d]+/gu)?.join('-') ?? 'mine'}.json`;
    download(file, new Blob([writeAnswerSheet(toSheet(records, name.trim()))], { type: 'application/json' }));
    setStatus({ message: `Exported as ${file}.` });
  };
  const importFile = (file: File): void =>
    void importSheet(file, records).then(setStatus, ({ message }: Error) => setStatus({ message, isProblem: true }));
  const settle = (taken: Records, message: string): void => {
    saveAll(taken);
    setStatus({ message });
  };
  return (
    <div className="hand-in">
      <div className="choices">
        <label>
          Your name <input value={name} maxLength={80} autoComplete="name" onChange={(e) => setName(e.target.value)} />
        </label>
        <button onClick={exportSheet}>Export answers</button>
        <FileChooser kind="file" onChoose={([offered]) => importFile(offered!.file)}>
          Import answers
        </FileChooser>
      </div>
      <p role="status" className={status?.isProblem ? 'problem' : undefined}>
        {status?.message}
      </p>
      {status?.clashes && (
        <div className="choices">
          <button onClick={() => settle(status.clashes!, 'The file’s have replaced them.')}>Use the file’s</button>
          <button onClick={() => settle(new Map(), 'This browser’s are kept.')}>Keep this browser’s</button>
        </div>
      )}
    </div>
  );
}
