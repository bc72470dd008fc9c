import { Component, type ReactNode } from 'react';

/** A page's script may fail to arrive: the network is down, or a new release has replaced it. */
export class PageGuard extends Component<{ readonly children: ReactNode }, { readonly hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override componentDidMount(): void {
    addEventListener('hashchange', this.#tryAgain);
  }

  override componentWillUnmount(): void {
    removeEventListener('hashchange', this.#tryAgain);
  }

  readonly #tryAgain = (): void => this.setState({ hasFailed: false });

  override render(): ReactNode {
    if (!this.state.hasFailed) return this.props.children;
    return (
      <div className="lead" role="alert">
        <h1>This page could not be shown. The network may be down, or the site may have been updated.</h1>
        <button onClick={() => location.reload()}>Reload</button>
      </div>
    );
  }
}
