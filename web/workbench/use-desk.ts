// The files on show in a workbench, and what can be done with them.

import { useMemo, useState } from 'react';
import { nearestName, type ErrorLocation } from '../../library/index.ts';
import { addNotice } from '../links/address.ts';
import { textLike } from '../links/codecs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import { readFiles, type Offered } from './work/read-files.ts';
import { baseName, isC, withFiles, withoutFile, type Work, type WorkFile } from './work/work.ts';

export type EditWork = (change: (work: Work) => Work) => void;

export interface Desk {
  readonly work: Work;
  /** A kernel's own texts by path, its main file first. Empty for a user's own files. */
  readonly originals: ReadonlyMap<string, string>;
  /** The originals as edited, and then the others. */
  readonly files: readonly WorkFile[];
  /** The file that has been asked for, if any has. */
  readonly chosen?: WorkFile;
  /** Where the editor was last asked to go. */
  readonly revealed?: ErrorLocation;
  readonly edit: EditWork;
  readonly show: (name: string) => void;
  readonly reveal: (location: ErrorLocation) => void;
  readonly put: (files: readonly WorkFile[]) => void;
  readonly add: (offered: readonly Offered[] | Promise<readonly Offered[]>) => void;
}

const FILE = { name: 'file', codec: textLike(/^.+$/) };
const LINKABLE = /\.(s|sx|asm|o|elf|c)$/i;

/** It takes the place of the kernel's file of that name. Otherwise code is linked in, and the rest can be included. */
function nameInKernel(name: string, paths: readonly string[]): string {
  const folder = paths[0]!.slice(0, -baseName(paths[0]!).length);
  const own = nearestName(
    name,
    paths.filter((path) => !isC(path)),
  );
  return own ?? (LINKABLE.test(name) ? '' : folder) + baseName(name);
}

export function useDesk(work: Work, edit: EditWork, originals: ReadonlyMap<string, string>): Desk {
  const { files } = useMemo(
    () => withFiles({ files: Array.from(originals, ([name, text]) => ({ name, text })) }, work.files),
    [originals, work.files],
  );
  const [shown, setShown] = useLinkState(FILE, undefined);
  const [revealed, setRevealed] = useState<ErrorLocation>();
  const chosen = files.find(({ name }) => name === shown);
  const show = (name: string): void => {
    setShown(name);
    setRevealed(undefined);
  };

  const put = (added: readonly WorkFile[]): void => {
    const asOriginal = added.filter((file) => 'text' in file && file.text === originals.get(file.name));
    edit((old) => asOriginal.map(({ name }) => name).reduce(withoutFile, withFiles(old, added)));
  };
  const add = async (offered: readonly Offered[] | Promise<readonly Offered[]>): Promise<void> => {
    const read = await readFiles(await offered, work);
    const added =
      originals.size > 0
        ? read.map((file) => ({ ...file, name: nameInKernel(file.name, [...originals.keys()]) }))
        : read;
    put(added);
    const code = added.filter(({ name }) => LINKABLE.test(name));
    // Among several of a user's own, the verdict knows better which one matters.
    if (code.length === 1 || (code[0] && originals.size > 0)) show(code[0]!.name);
  };
  return {
    work,
    originals,
    files,
    chosen,
    revealed,
    edit,
    show,
    put,
    add: (offered) => void add(offered).catch((error: Error) => addNotice(error.message)),
    reveal(location) {
      const name = nearestName(
        location.file ?? '',
        files.map((file) => file.name),
      );
      if (name === undefined) return;
      setShown(name);
      setRevealed({ ...location });
    },
  };
}
