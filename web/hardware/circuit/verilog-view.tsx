import { useCallback } from 'react';
import { loadSources, VERILOG_PATHS } from '../../../library/index.ts';
import { oneOf } from '../../links/codecs.ts';
import { useLinkState } from '../../links/use-link-state.ts';
import { useLatest } from '../use-latest.ts';

const nameOf = (path: string): string => path.split('/').at(-1)!;
const FILE = { name: 'file', codec: oneOf(VERILOG_PATHS.map(nameOf)) };

/** The source that the simulation was compiled from. */
export function VerilogView(): React.JSX.Element {
  const [file, setFile] = useLinkState(FILE, 'poly_arith.v');
  const path = VERILOG_PATHS.find((each) => nameOf(each) === file)!;
  const { value: text = '', problem } = useLatest(
    useCallback(async () => (await loadSources([path])).get(path), [path]),
  );
  return (
    <div className="panel verilog">
      <label className="machine-name">
        <strong>The Verilog</strong>
        <select value={file} onChange={(event) => setFile(event.target.value)}>
          {VERILOG_PATHS.map(nameOf).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <pre key={file} tabIndex={0} role="group" aria-label={file}>
        <code>
          {(problem ?? text).split(/(\/\/.*)/).map((piece, index) => (index % 2 ? <i key={index}>{piece}</i> : piece))}
        </code>
      </pre>
    </div>
  );
}
