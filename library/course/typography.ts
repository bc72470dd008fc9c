/** Undoes what a phone's keyboard, or copying from a typeset page, makes of signs, spaces, quotes and digits. */
export const inPlainCharacters = (text: string): string =>
  text
    .replace(/[\p{Dash_Punctuation}−]/gu, '-')
    .replace(/\p{Space_Separator}/gu, ' ')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    // Only the full-width forms, since normalising everything would read 2³ as 23.
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'));
