import { setFlagsFromString } from 'node:v8';

/** By default V8 lets its heap grow to four times what is live before it collects. */
const HEAP_GROWTH_PERCENT = 25;

/**
 * Lambda tells V8 that nearly all of the function's memory is for its heap, though buffers and matrices lie outside
 * it. So a step on a large term could be killed while most of what it holds is garbage.
 */
export function collectSoonerOnLambda(): void {
  if (process.env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE) setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
}
