export * as dilithium from './dilithium.ts';
export * as modular from './modular.ts';
export * as polynomial from './polynomial.ts';
export * as ntt from './ntt.ts';
export * as nussbaumer from './nussbaumer.ts';
export * as keccak from './keccak.ts';
export * as wide from './wide.ts';
