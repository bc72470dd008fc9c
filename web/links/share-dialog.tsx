import { useEffect, useRef, useState } from 'react';
import { linkWith, navigate, useAddress } from './address.ts';
import { MAX_LINK_CHARACTERS, type Fields } from './format.ts';
import type { Part } from './modes.ts';
import { PartPicker } from './part-picker.tsx';
import './share-dialog.css';

const EMBED_PIXELS: Readonly<Record<Part, number>> = { all: 900, picture: 720, code: 640 };

function embedCode(url: string, part: Part): string {
  const frame = document.createElement('iframe');
  const attributes = { src: url, title: 'Twiddle Lab', width: '100%', height: EMBED_PIXELS[part], style: 'border: 0' };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, String(value));
  return frame.outerHTML;
}

function Copyable({ name, text }: { readonly name: string; readonly text: string }): React.JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState({ text: '', message: '' });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, message: 'Copied.' });
    } catch {
      field.current!.select();
      setOutcome({ text, message: 'The browser refused. The text is selected, so press its keys for copying.' });
    }
  };
  return (
    <div className="copyable">
      <input ref={field} aria-label={`The ${name}`} readOnly value={text} onFocus={({ target }) => target.select()} />
      <button onClick={() => void copy()}>Copy {name}</button>
      <p role="status">{outcome.text === text && outcome.message}</p>
    </div>
  );
}

/** The current view as a link, an embed or a talk. */
export default function ShareDialog({ onClose }: { readonly onClose: () => void }): React.JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current!.showModal(), []);
  const [part, setPart] = useState<Part>('all');
  const address = useAddress((each) => each);
  const urlWith = (changes: Fields): string => new URL(linkWith(changes, address), location.href).href;
  const show = part === 'all' ? undefined : part;
  const link = urlWith({});
  return (
    <dialog ref={dialog} className="share panel" aria-labelledby="share-title" onClose={onClose}>
      <h2 id="share-title">Share this view</h2>
      {link.length > MAX_LINK_CHARACTERS ? (
        <p className="problem">This view is too large for a link.</p>
      ) : (
        <>
          <p className="of-run">The link holds the code, the inputs and this moment of the run. Nothing is uploaded.</p>
          <p className="of-prose">
            The link leads to this section. To share a moment of a run, first choose “Open in the explorer” above it.
          </p>
          <Copyable name="link" text={link} />
          <h3>In another site, or in a talk</h3>
          <PartPicker part={part} onChange={setPart} />
          <Copyable name="embed code" text={embedCode(urlWith({ mode: 'embed', show }), part)} />
        </>
      )}
      <div className="share-actions">
        <button onClick={() => navigate(linkWith({ mode: 'present', show }))}>Present in large type</button>
        <button className="primary" onClick={() => dialog.current!.close()}>
          Close
        </button>
      </div>
    </dialog>
  );
}
