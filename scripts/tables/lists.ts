export const upTo = (count: number): number[] => [...Array(count).keys()];

export const spaced = (count: number, gap: number): number[] => upTo(count).map((index) => index * gap);
