/** A phone would otherwise end a line in the middle of “2q − 1”. */
const withFormulasWhole = (text: string): string => text.replace(/ ([−+×·]) /g, '\u00a0$1\u00a0');

/** Plain text in which backticks mark code. */
export function MarkedText({ text }: { readonly text: string }): React.ReactNode {
  return text
    .split('`')
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : withFormulasWhole(part)));
}
