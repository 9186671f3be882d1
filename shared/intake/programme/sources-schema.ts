import * as z from 'zod';
import { choice, names, number, text } from './fields.ts';

const question = z
  .strictObject({
    label: text.optional(),
    aliases: names.default([]),
    direction: choice('higher', 'lower', 'none').optional(),
    best: number.optional(),
    from: text.optional(),
    until: text.optional(),
  })
  .refine(({ direction, best }) => !direction || best === undefined, 'cannot have both direction and best');

export const sourceKeys = {
  questions: z
    .record(text, question)
    .transform((byId) => Object.entries(byId).map(([id, settings]) => ({ id, ...settings })))
    .optional(),
};
