export { ask } from './ask/kind.ts';
export { build } from './build/kind.ts';
export { change } from './change/kind.ts';
export { design } from './design/kind.ts';
export { milestone } from './milestone/kind.ts';
export { verify } from './verify/kind.ts';
export { workflow } from './workflow/kind.ts';
