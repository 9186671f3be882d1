/** What follows one of these folders in a key or a path is named by users, and can identify a teacher. */
const USERS_KEY = /(incoming|receipts|uploads|teachers)([/\\]).*/g;

/** The error as logs, traces and the execution's history may show it. */
export function withoutUsersText(thrown: unknown): Error {
  const { name = 'Error', message = '', stack = '' } = (thrown ?? {}) as Partial<Error>;
  const safe = new Error(name === 'Rejection' ? 'The input was refused.' : message.replace(USERS_KEY, '$1$2…'));
  const frames = stack.replace(message, '').match(/^\s+at .*/gm) ?? [];
  return Object.assign(safe, { name, stack: [`${name}: ${safe.message}`, ...frames].join('\n') });
}
