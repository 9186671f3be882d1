import type { OnStep } from '../shared/app/operations/deployment.ts';
import type { Step } from '../shared/domain/run/steps.ts';

const LABELS: Record<Step, string> = {
  normalize: 'Reading the files',
  'analyze-factors': 'Analysing factors',
  'plan-trials': 'Planning trials',
  'run-trials': 'Running trials',
  'select-model': 'Choosing the model',
  score: 'Scoring',
  standing: 'Working out standings',
  report: 'Writing the report',
  pages: "Writing the teachers' pages",
  publish: 'Finishing',
  'record-failure': 'Recording a failure',
};
const BAR_WIDTH = 20;
const CLEAR_LINE = '\r\x1b[K';

/** Shows a run's progress on standard error: one changing line on a terminal, else a line per step. */
export async function withProgress(work: (onStep: OnStep) => Promise<void>): Promise<void> {
  const { stderr } = process;
  let current: Step | undefined;
  try {
    await work((step, parts) => {
      if (stderr.isTTY) {
        const bar = parts && '█'.repeat((BAR_WIDTH * parts.done) / parts.total).padEnd(BAR_WIDTH, '░');
        stderr.write(`${CLEAR_LINE}${LABELS[step]}${parts ? ` ${bar} ${parts.done}/${parts.total}` : '…'}`);
      } else if (step !== current) stderr.write(`${LABELS[step]}…\n`);
      current = step;
    });
  } finally {
    if (stderr.isTTY) stderr.write(CLEAR_LINE);
  }
}
