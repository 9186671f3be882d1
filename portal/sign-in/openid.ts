/** Sign-in through the university's provider: OpenID Connect, by authorization code with PKCE. */
import * as client from 'openid-client';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import type { SignIn } from '../core/portal.ts';

export interface OpenIdSettings {
  issuer: string;
  clientId: string;
  clientSecret(): Promise<string>;
  /** Told why a sign-in was refused, in words that name nobody. */
  onRefusal?(cause: string): void;
}

/** A rotated secret or a moved endpoint is picked up after this long. */
const CONFIGURATION_MS = 5 * 60_000;
const TIMEOUT_SECONDS = 8;

async function discover({ issuer, clientId, clientSecret }: OpenIdSettings): Promise<client.Configuration> {
  const [url, secret] = [new URL(issuer), await clientSecret()];
  // Without the first, the library trusts TLS and does not check the ID token's signature.
  const execute = [client.enableNonRepudiationChecks];
  if (url.hostname === '127.0.0.1') execute.push(client.allowInsecureRequests);
  const authenticate: client.ClientAuth = (server, ...request) => {
    const posts = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') === false;
    (posts ? client.ClientSecretPost : client.ClientSecretBasic)(secret)(server, ...request);
  };
  return client.discovery(url, clientId, undefined, authenticate, { execute, timeout: TIMEOUT_SECONDS });
}

/** Microsoft Entra ID has no `email_verified`, and says the same with `xms_edov`. */
const verdictOf = (claims: Record<string, unknown>) => claims.email_verified ?? claims.xms_edov;

async function claimsOf(configuration: client.Configuration, callback: URL, pending: string) {
  const [expectedState, expectedNonce, pkceCodeVerifier] = pending.split('.');
  const checks = { expectedState, expectedNonce, pkceCodeVerifier, idTokenExpected: true };
  const tokens = await client.authorizationCodeGrant(configuration, callback, checks);
  const claims = tokens.claims();
  if (!claims) throw new Error('The provider sent no ID token.');
  const isComplete = claims.email !== undefined && verdictOf(claims) !== undefined;
  if (isComplete || !configuration.serverMetadata().userinfo_endpoint) return claims;
  return client.fetchUserInfo(configuration, tokens.access_token, claims.sub);
}

/** The library's own words for a failed check, or the provider's error code. */
function causeOf(error: unknown): string {
  const { message, cause, error: code } = error as Error & { error?: unknown };
  return [message, cause instanceof Error && cause.message, typeof code === 'string' && /^\w{1,40}$/.test(code) && code]
    .filter(Boolean)
    .join(': ');
}

export function openIdSignIn(settings: OpenIdSettings): SignIn {
  let known: { configuration: client.Configuration; at: number } | undefined;

  async function configuration(): Promise<client.Configuration> {
    if (!known || Date.now() - known.at > CONFIGURATION_MS) {
      known = { configuration: await discover(settings), at: Date.now() };
    }
    return known.configuration;
  }

  return {
    issuer: settings.issuer,
    prompt: { text: 'Use the account that you have at your university.', button: 'Sign in' },

    async begin(callback) {
      const [state, nonce, verifier] = [client.randomState(), client.randomNonce(), client.randomPKCECodeVerifier()];
      const url = client.buildAuthorizationUrl(await configuration(), {
        redirect_uri: callback,
        scope: 'openid email',
        state,
        nonce,
        code_challenge: await client.calculatePKCECodeChallenge(verifier),
        code_challenge_method: 'S256',
      });
      return { url: url.href, pending: [state, nonce, verifier].join('.') };
    },

    async finish(callback, pending) {
      if (!pending || !/^[\w-]+\.[\w-]+\.[\w-]+$/.test(pending)) {
        throw new Rejection('The sign-in took too long, or was started in another browser.');
      }
      const claims = await claimsOf(await configuration(), callback, pending).catch((error) => {
        settings.onRefusal?.(causeOf(error));
        throw new Rejection('Your university’s sign-in service did not confirm who you are.');
      });
      if (typeof claims.email === 'string' && [true, 'true'].includes(verdictOf(claims) as boolean))
        return claims.email;
      settings.onRefusal?.('The provider sent no verified email address.');
      throw new Rejection('Your university’s sign-in service has not verified your email address.');
    },
  };
}
