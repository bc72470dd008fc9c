import { dismissNotices, linkWith, useAddress } from './address.ts';
import { hasState } from './format.ts';

/** The way out of a link whose state cannot be shown. */
export function StartAfresh(): React.JSX.Element | false {
  const link = useAddress(
    ({ path, fields }) => hasState(fields) && linkWith({ cpu: fields.cpu }, { path, fields: {} }),
  );
  return link !== false && <a href={link}>Open the page without what the link holds.</a>;
}

/** What is wrong with the link that was opened, or has changed since it was made. */
export function Notices(): React.JSX.Element | false {
  const notices = useAddress((address) => address.notices);
  return (
    notices.length > 0 && (
      <div className="notice" role="alert">
        <p>{notices.join(' ')}</p>
        <button onClick={dismissNotices}>Dismiss</button>
      </div>
    )
  );
}
