export * as dilithium from './dilithium.ts';
export * as modular from './modular.ts';
