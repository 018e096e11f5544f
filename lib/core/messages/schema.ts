import { z } from 'zod';
import type { Message } from './message.ts';
import { isCoded } from './message.ts';

export const messageSchema = z.custom<Message>((value) => typeof value === 'string' || isCoded(value));
