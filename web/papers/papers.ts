// The papers that have a companion. Its text is the MDX file with its key.

export interface Paper {
  readonly title: string;
  readonly authors: string;
  readonly venue: string;
  /** What a reader will find in it. */
  readonly summary: string;
  /** Where its authors publish their code. */
  readonly artifact?: string;
}

const HKS = {
  authors: 'Vincent Hwang, YoungBeom Kim and Seog Chung Seo',
  artifact: 'https://github.com/vincentvbh/PolyMul_Without_PowerfulMul',
};

export const COMPANIONS: Readonly<Record<string, Paper>> = {
  hks24: {
    ...HKS,
    title: 'Multiplying Polynomials without Powerful Multiplication Instructions',
    venue: 'TCHES 2025(1)',
    summary:
      'Approximate Barrett multiplication, and Nussbaumer’s transform, for Dilithium and Saber on the Cortex-M3 and AVR.',
  },
  hks23: {
    ...HKS,
    title: 'Barrett Multiplication for Dilithium on Embedded Devices',
    venue: 'Cryptology ePrint Archive 2023/1955',
    summary:
      'The shorter forerunner of hks24, and the easier place to start: one multiplication, and the NTT built on it.',
  },
  haz24: {
    title: 'Revisiting Keccak and Dilithium Implementations on ARMv7-M',
    authors:
      'Junhao Huang, Alexandre Adomnicăi, Jipeng Zhang, Wangchen Dai, Yao Liu, Ray C. C. Cheung, Çetin Kaya Koç and Donglong Chen',
    venue: 'TCHES 2024(2)',
    summary: 'A quicker Keccak, and 16-bit NTTs with Plantard multiplication, on the Cortex-M3 and M4.',
    artifact: 'https://github.com/UIC-ESLAS/Dilithium-Multi-Moduli',
  },
  bng21: {
    title: 'High-Performance Hardware Implementation of CRYSTALS-Dilithium',
    authors: 'Luke Beckwith, Duc Tri Nguyen and Kris Gaj',
    venue: 'FPT 2021',
    summary: 'All of Dilithium on an FPGA: four butterflies in each clock, and two attempts at a signature at once.',
  },
};
