import type { Deployment } from '../deployment.ts';

export async function erase(
  _deployment: Deployment,
  _programmes: string[],
  _teacher: string,
): Promise<{ programme: string; runs: number; files: number }[]> {
  throw new Error('Erasure does not support format 2 yet. Nothing was erased.');
}
