import { Component, type ReactNode } from 'react';

interface PictureGuardProps {
  /** What is drawn. With another, drawing is tried again. */
  readonly subject: unknown;
  readonly children: ReactNode;
}

interface PictureGuardState {
  readonly subject?: unknown;
  readonly hasFailed?: boolean;
}

/** Edited annotations can describe what no picture can draw. That must not take the editor down with it. */
export class PictureGuard extends Component<PictureGuardProps, PictureGuardState> {
  override state: PictureGuardState = {};

  static getDerivedStateFromProps({ subject }: PictureGuardProps, state: PictureGuardState): PictureGuardState | null {
    return subject === state.subject ? null : { subject, hasFailed: false };
  }

  static getDerivedStateFromError(): PictureGuardState {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    if (!this.state.hasFailed) return this.props.children;
    return <p className="picture problem">This could not be drawn. Its annotations may not fit the picture.</p>;
  }
}
