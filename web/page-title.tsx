/** Names the page in the browser's tabs, history and bookmarks. React moves it to the head, before the site's own. */
export const PageTitle = ({ text }: { readonly text: string }): React.JSX.Element => (
  <title>{`${text} · Twiddle Lab`}</title>
);
