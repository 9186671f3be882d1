import { expect, vi } from 'vitest';

/** Starts the built `lectern serve` in a workspace. `address(n)` waits for the nth sign-in address that it prints. */
export function startServe(folder) {
  const server = folder.start('serve', '--port', '0');
  let output = '';
  server.child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  const address = (index) =>
    vi.waitFor(() => output.match(/http:\S+/g)?.[index] ?? expect.fail('No address yet'), 60_000);
  return { ...server, address };
}
