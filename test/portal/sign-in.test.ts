import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { storedSessions } from '../../shared/store/portal/sessions.ts';
import { startPortal } from './support/local-portal.ts';
import { OFFICE } from './support/university.ts';

let portal;
let honest;
beforeAll(async () => {
  portal = await startPortal();
  honest = { ...portal.provider };
});
afterEach(() => Object.assign(portal.provider, honest));

const isSignedIn = async (visitor) => (await visitor.request('/account')).status === 200;

/** Goes as far as the provider's answer, and returns the address that it sends the browser back to. */
async function callbackFor(visitor, start = '/sign-in/start') {
  await visitor.open(start);
  await visitor.fill('Email', OFFICE);
  const resumed = (await visitor.request(...visitor.submission('Continue'))).headers.get('location');
  return (await visitor.request(resumed)).headers.get('location');
}

describe('signing in', () => {
  it('uses the authorization code flow with PKCE, and stores only a hash of the cookie', async () => {
    const visitor = portal.visitor();
    const response = await visitor.request(await callbackFor(visitor));
    const asked = new URL(
      portal.provider.requests.find((url) => url.startsWith('/auth?')),
      portal.origin,
    ).searchParams;
    expect(Object.fromEntries(asked)).toMatchObject({
      response_type: 'code',
      code_challenge_method: 'S256',
      scope: 'openid email',
    });
    const cookie = response.headers.getSetCookie().find((line) => line.startsWith('lectern-session'));
    expect(cookie).toMatch(/HttpOnly; SameSite=Lax/);
    expect(JSON.stringify(await storedSessions(portal.store.table))).not.toContain(/=([^;]+)/.exec(cookie)[1]);
    expect(await isSignedIn(visitor)).toBe(true);
  });

  it('accepts a token that is signed again unchanged, so the refusals below are for their own causes', async () => {
    portal.provider.forge = { claims: {} };
    expect(await isSignedIn(await portal.as(OFFICE))).toBe(true);
  });

  it.each([
    ['issuer', { claims: { iss: 'https://other.example.edu' } }, /"iss"/],
    ['audience', { claims: { aud: 'another-client' } }, /"aud"/],
    ['nonce', { claims: { nonce: 'of another sign-in' } }, /"nonce"/],
    ['expiry', { claims: { exp: 1_000_000_000 } }, /"exp"/],
    ['signature', { isStrangers: true }, /signature/],
  ])('refuses a token with a wrong %s', async (_, forge, cause) => {
    portal.provider.forge = forge;
    const visitor = await portal.as(OFFICE);
    expect([visitor.status, await isSignedIn(visitor)]).toEqual([401, false]);
    expect(portal.refusals.at(-1)).toMatch(cause);
  });

  it.each([
    [{ email_verified: false }, false],
    [{ email_verified: 'false' }, false],
    [{}, false],
    [{ email_verified: false, xms_edov: true }, false],
    [{ email_verified: 'true' }, true],
    [{ xms_edov: true }, true],
  ])('takes an email with the claims %j as verified: %s', async (claims, isVerified) => {
    portal.provider.claims = (email) => ({ email, ...claims });
    expect(await isSignedIn(await portal.as(OFFICE))).toBe(isVerified);
  });

  it('ignores the case of an address', async () => {
    expect(await isSignedIn(await portal.as('Office@Example.EDU'))).toBe(true);
  });

  it('gives someone without a role no session, and says what to do', async () => {
    const visitor = await portal.as('student@example.edu');
    expect(await visitor.text()).toContain('student@example.edu is not in the staff roster');
    expect(await isSignedIn(visitor)).toBe(false);
  });

  it("refuses the provider's answer in a browser that did not ask for it", async () => {
    const [fresh, midway] = [portal.visitor(), portal.visitor()];
    await midway.open('/sign-in/start');
    for (const visitor of [fresh, midway]) {
      await visitor.open(await callbackFor(portal.visitor()));
      expect([visitor.status, await isSignedIn(visitor)]).toEqual([401, false]);
    }
  });

  it.each([
    ['/p/default/runs?page=2', '/p/default/runs?page=2'],
    ['//other.example.edu/p/', '/'],
    ['https://other.example.edu/p/default', '/'],
    ['/p/../..//other.example.edu', '/'],
  ])('asked to go on to %s, goes to %s', async (next, location) => {
    const visitor = portal.visitor();
    const response = await visitor.request(
      await callbackFor(visitor, `/sign-in/start?${new URLSearchParams({ next })}`),
    );
    expect(response.headers.get('location')).toBe(location);
  });
});

describe('signing out', () => {
  it.each([
    ['Sign out', true],
    ['Sign out on all my devices', false],
  ])('by "%s" ends the session on the server', async (button, isOtherKept) => {
    const [here, there, copy] = [await portal.as(OFFICE), await portal.as(OFFICE), portal.visitor()];
    copy.cookies = structuredClone(here.cookies);
    await here.follow('Sign out');
    await here.press(button);
    expect(await here.text()).toContain('You are signed out');
    expect([await isSignedIn(copy), await isSignedIn(there)]).toEqual([false, isOtherKept]);
  });
});
