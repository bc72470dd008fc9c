/** Plain text in which backticks mark code. */
export function MarkedText({ text }: { readonly text: string }): React.JSX.Element {
  return <>{text.split('`').map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>;
}
