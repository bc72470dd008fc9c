import { useShortcuts } from '../explorer/use-shortcuts.ts';
import { linkWith, navigate, useAddress } from './address.ts';
import { useShownPart, type Mode } from './modes.ts';
import { PartPicker } from './part-picker.tsx';
import './modes.css';

const WHOLE_SITE = { mode: undefined, show: undefined };

function EmbedBar(): React.JSX.Element {
  const link = useAddress((address) => linkWith(WHOLE_SITE, address));
  return (
    <a href={link} target="_blank">
      Open in Twiddle Lab
    </a>
  );
}

function TalkBar(): React.JSX.Element {
  const [part, setPart] = useShownPart();
  const leave = (): void => navigate(linkWith(WHOLE_SITE));
  useShortcuts([{ keys: 'Escape', act: leave }]);
  return (
    <>
      <span>Page Down steps, and Page Up steps back.</span>
      <PartPicker part={part} onChange={setPart} />
      {document.fullscreenEnabled && (
        <button onClick={() => void document.documentElement.requestFullscreen()}>Full screen</button>
      )}
      <button aria-keyshortcuts="Escape" title="Leave (Esc)" onClick={leave}>
        Leave
      </button>
    </>
  );
}

/** Takes the header's place in an embed or a talk. */
export default function ModeBar({ mode }: { readonly mode: Mode }): React.JSX.Element {
  return <footer className="mode-bar">{mode === 'embed' ? <EmbedBar /> : <TalkBar />}</footer>;
}
