export { parseDefinitions } from './definitions.ts';
export { MAX_FILE_BYTES, TOO_LARGE, type InputFile } from './input-file.ts';
export { load, toObject, type LoadOptions, type SourceOptions } from './load.ts';
export { nearestName, Project, type FileProblem, type FunctionChoice, type NamedFile } from './project.ts';
