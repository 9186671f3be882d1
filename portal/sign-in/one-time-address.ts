/** Sign-in on a laptop: whoever can read the terminal is the office. */
import { randomBytes, randomUUID } from 'node:crypto';
import { sha256 } from '../../shared/domain/common/hash.ts';
import { Rejection } from '../../shared/domain/common/rejection.ts';
import type { SignIn } from '../core/portal.ts';

/** Each `begin` shows an address that signs `user` in once. */
export function oneTimeSignIn(user: string, show: (address: string) => void): SignIn {
  let code: string | undefined;
  return {
    // Sessions end with the server.
    issuer: `lectern serve ${randomUUID()}`,
    officeOnly: true,
    prompt: {
      text: 'Open the address shown in the terminal where “lectern serve” is running. Each address works once.',
      button: 'Show a new address there',
    },

    async begin(callback) {
      code ??= randomBytes(24).toString('base64url');
      show(`${callback}?code=${code}`);
      return undefined;
    },

    async finish(callback) {
      // Hashes are compared, so that the time taken says nothing about the code.
      if (code === undefined || sha256(callback.searchParams.get('code') ?? '') !== sha256(code)) {
        throw new Rejection('That address has been used already, or is not complete.');
      }
      code = undefined;
      return user;
    },
  };
}
