import { z } from 'zod';

export const messageSchema = z.string();
