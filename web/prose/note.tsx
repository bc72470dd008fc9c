import type { ReactNode } from 'react';

interface NoteProps {
  readonly title: string;
  readonly children: ReactNode;
}

/** A remark that stands apart from the text. */
export function Note({ title, children }: NoteProps): React.JSX.Element {
  return (
    <div className="remark" role="note">
      <strong>{title}</strong>
      {children}
    </div>
  );
}
