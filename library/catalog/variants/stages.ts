// The files under native/ that the products of polynomials call, which the schemes link too.

const inFolder = (...names: string[]): string[] => names.map((name) => `armv7m/ntt16/${name}.S`);
const plantard = (q: number, core = ''): string[] =>
  inFolder(...['ntt', 'basemul', 'intt'].map((stage) => `${core}${stage}_plantard_${q}`));
const fermat = (core = ''): string[] => ['ntt', 'basemul', 'intt'].map((stage) => `armv7m/fnt/${core}${stage}.S`);

export const STAGES_257: readonly string[] = fermat();
export const M4_STAGES_257: readonly string[] = fermat('m4_');
export const STAGES_769: readonly string[] = [...inFolder('convert'), ...plantard(769)];
export const M4_STAGES_769: readonly string[] = [...inFolder('convert'), ...plantard(769, 'm4_')];
export const KYBER_STAGES: readonly string[] = plantard(3329);
export const M4_KYBER_STAGES: readonly string[] = plantard(3329, 'm4_');
export const STAGES_769X3329: readonly string[] = [...STAGES_769, ...KYBER_STAGES, ...inFolder('crt_plantard')];
export const SIX_LAYERS: readonly string[] = inFolder('six_layers_3329', 'six_layers_7681');
export const STAGES_3329X7681: readonly string[] = [...inFolder('stages_3329x7681', 'crt_montgomery'), ...SIX_LAYERS];

const nussbaumer = (suffix = ''): string[] =>
  ['forward', 'bihom', 'inverse'].map((map) => `armv7m/nussbaumer/${map}${suffix}.S`);

export const NUSSBAUMER_STAGES: readonly string[] = nussbaumer();
export const TUNED_NUSSBAUMER_STAGES: readonly string[] = nussbaumer('_tuned');

const onAvr = (...names: string[]): string[] => names.map((name) => `avr/ntt16/${name}.S`);

export const AVR_STAGES_3329X7681: readonly string[] = onAvr('kyber_barrett', 'ntt7681', 'crt');
export const AVR_TUNED_KYBER: readonly string[] = onAvr('kyber_ntt_tuned', 'kyber_basemul', 'kyber_intt_tuned');
export const AVR_TUNED_3329X7681: readonly string[] = [...AVR_TUNED_KYBER, ...onAvr('ntt7681', 'crt')];
