/** A real OpenID provider on this machine. Whoever types an address is signed in as it. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { decodeJwt, decodeProtectedHeader, exportJWK, generateKeyPair, SignJWT } from 'jose';
import Provider from 'oidc-provider';

export const CLIENT = { clientId: 'lectern', secret: 'a secret for tests' };

const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">
<form method="post"><label for="email">Email</label><input type="text" id="email" name="email"><button>Continue</button></form>`;

/**
 * Listens at once, so that its issuer is known; `register` then names the portal. `claims` is what it says of an
 * account, and `forge` makes it issue faulty ID tokens.
 */
export async function startProvider() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const keys = () => generateKeyPair('RS256', { extractable: true });
  const [{ privateKey }, stranger] = await Promise.all([keys(), keys()]);
  const jwks = { keys: [await exportJWK(privateKey)] };
  const self = {
    issuer: `http://127.0.0.1:${server.address().port}`,
    claims: (email) => ({ email, email_verified: true }),
    forge: undefined,
    requests: [],
    stop: () => server.close().closeAllConnections(),
  };

  async function forged(token) {
    const { claims, isStrangers } = self.forge;
    return new SignJWT({ ...decodeJwt(token), ...claims })
      .setProtectedHeader(decodeProtectedHeader(token))
      .sign(isStrangers ? stranger.privateKey : privateKey);
  }

  async function logIn(provider, request, response) {
    if (request.method === 'GET') return response.writeHead(200, { 'content-type': 'text/html' }).end(LOGIN_PAGE);
    const accountId = new URLSearchParams(await text(request)).get('email');
    const grant = new provider.Grant({ accountId, clientId: CLIENT.clientId });
    grant.addOIDCScope('openid email');
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  }

  self.register = (origin) => {
    const provider = new Provider(self.issuer, {
      clients: [
        { client_id: CLIENT.clientId, client_secret: CLIENT.secret, redirect_uris: [`${origin}/sign-in/callback`] },
      ],
      jwks,
      cookies: { keys: ['for tests'] },
      claims: { email: ['email', 'email_verified', 'xms_edov'] },
      pkce: { required: () => true },
      features: { devInteractions: { enabled: false } },
      ttl: Object.fromEntries(
        ['AccessToken', 'Grant', 'IdToken', 'Interaction', 'Session'].map((kind) => [kind, 3600]),
      ),
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...self.claims(sub) }) }),
    });
    provider.use(async (context, next) => {
      self.requests.push(context.url);
      await next();
      if (self.forge && context.body?.id_token) context.body.id_token = await forged(context.body.id_token);
    });
    const handle = provider.callback();
    server.on('request', (request, response) =>
      request.url.startsWith('/interaction/') ? logIn(provider, request, response) : handle(request, response),
    );
  };
  return self;
}
