import { setTimeout as sleep } from 'node:timers/promises';

/** Waits before the next try: exponentially longer, with full jitter, and never over two seconds. */
export function backOff(attempt: number): Promise<void> {
  return sleep(Math.random() * Math.min(2000, 20 * 2 ** attempt));
}
