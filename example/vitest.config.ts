import { twiddleLab } from 'twiddle-lab/vitest/plugin';
import { defineConfig } from 'vitest/config';

export default defineConfig({ plugins: [twiddleLab()] });
