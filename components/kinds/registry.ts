export { ask } from './ask/screens.tsx';
export { build } from './build/screens.tsx';
export { change } from './change/screens.tsx';
export { design } from './design/screens.tsx';
export { milestone } from './milestone/screens.tsx';
export { verify } from './verify/screens.tsx';
export { workflow } from './workflow/screens.tsx';
