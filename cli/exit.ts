import type { RunStatus } from '../shared/analysis/results/summary.ts';

export const EXIT = { done: 0, fault: 1, rejected: 2, held: 3 } as const;

export const EXIT_BY_STATUS: Record<RunStatus, number> = {
  published: EXIT.done,
  accepted: EXIT.done,
  superseded: EXIT.done,
  rejected: EXIT.rejected,
  held: EXIT.held,
  failed: EXIT.fault,
  running: EXIT.fault,
};
