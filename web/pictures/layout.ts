export const clamp = (value: number, low: number, high: number): number => Math.max(Math.min(value, high), low);

/** The first of `texts` that fits, going by an average width of its characters. */
export const firstFitting = (texts: readonly string[], pixels: number, characterPixels: number): string | undefined =>
  texts.find(({ length }) => length * characterPixels < pixels);

export const raised = (exponent: number): string =>
  String(exponent).replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]!);
