// The references of whole schemes. They are large and kernels need none, so `Kernel.load` loads them with a scheme.

import type * as reference from '../reference/index.ts';

export let mlDsa: typeof reference.mlDsa;
export let mlKem: typeof reference.mlKem;
export let saber: typeof reference.saber;

export async function loadSchemeReferences(): Promise<void> {
  [mlDsa, mlKem, saber] = await Promise.all([
    import('../reference/ml-dsa.ts'),
    import('../reference/ml-kem.ts'),
    import('../reference/saber.ts'),
  ]);
}
