import { beforeAll, describe, it } from 'vitest';
import { startPortal } from './support/local-portal.ts';
import { semester } from './support/semester.ts';

describe('a semester in the portal, without scripts', () => {
  let portal;
  beforeAll(async () => {
    portal = await startPortal();
  });
  it.each(semester((email) => portal.as(email)))('%s', (_, step) => step());
});
