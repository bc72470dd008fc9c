// scripts/plugins/lessons.ts makes this module.
declare module 'virtual:lessons' {
  export type Outline = import('../../scripts/plugins/lessons.ts').Outline;
  const lessons: readonly Outline[];
  export default lessons;
}
