import { say } from '../messages/index.ts';
import type { LeftOut } from './state/attempt.ts';

export const aboutLeftOut = ({ path, why }: LeftOut) => say.leftOut[why]({ path });
