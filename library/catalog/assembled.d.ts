// scripts/plugins/assembled/plugin.ts makes this module.
declare module 'virtual:assembled' {
  const loaders: Readonly<Record<string, () => Promise<{ default: string }>>>;
  export default loaders;
}
