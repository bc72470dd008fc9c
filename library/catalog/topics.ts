// The catalog's chapters, in the order in which they build on each other.

export const TOPICS = {
  blackboard: {
    title: 'Blackboard sizes',
    summary: 'The same methods with numbers small enough to check by hand.',
    ids: /^blackboard/,
  },
  multiplication: {
    title: 'One multiplication',
    summary: 'Everything else is made of products modulo q. Each method avoids a division in its own way.',
    ids: /\/modmul/,
  },
  bytes: {
    title: 'Products from bytes',
    summary: 'An 8-bit chip builds each wide product from many small ones.',
    ids: /^multiply\//,
  },
  transforms: {
    title: 'Number-theoretic transforms',
    summary: 'Layers of butterflies turn a product of polynomials into many independent small products.',
    ids: /\/(ntt|intt|basemul|pointwise|precompute|asymmetric|accumulate|reduce|crt)\b/,
  },
  polynomials: {
    title: 'Whole polynomial products',
    summary: 'Transform, multiply and transform back: with one prime, with two, or with no roots of unity at all.',
    ids: /^(polymul|nussbaumer)/,
  },
  hashing: {
    title: 'Hashing',
    summary: 'Keccak takes more of a signature’s time than all the arithmetic does.',
    ids: /^keccak\//,
  },
  products: {
    title: 'Products inside the schemes',
    summary: 'The matrices and vectors of polynomials that Dilithium and Saber multiply.',
    ids: /^(dilithium\d?|(light|fire)?saber)\/(?!keygen|encaps|decaps)/,
  },
  schemes: {
    title: 'Whole schemes',
    summary: 'Keys, signatures and key exchanges, with all their sampling, packing and hashing.',
    ids: /\/(keygen|sign|verify|encaps|decaps|check-[ed]k)$/,
  },
} as const;

export type Topic = keyof typeof TOPICS;

/** The first topic whose pattern an operation's id matches. */
export function topicOf(operationId: string): Topic {
  return (Object.keys(TOPICS) as Topic[]).find((topic) => TOPICS[topic].ids.test(operationId))!;
}
