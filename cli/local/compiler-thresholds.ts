import { setFlagsFromString } from 'node:v8';

const THRESHOLDS = { maglev: 4000, 'maglev-osr': 400, turbofan: 100_000, osr: 5000 };

/**
 * Has V8 wait longer before it optimizes a function. A search keeps every core busy and runs many functions briefly,
 * so optimizing them in the background costs more than it saves. Call it late: V8 refuses cached code afterwards.
 */
export function optimizeOnlyHotCode(): void {
  for (const [tier, calls] of Object.entries(THRESHOLDS)) setFlagsFromString(`--invocation-count-for-${tier}=${calls}`);
}
