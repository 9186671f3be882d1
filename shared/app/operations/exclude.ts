import { quoted } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Evaluation } from '../../domain/dataset.ts';
import type { RunRequest } from '../../domain/run/run.ts';
import { requireTeacher, sameTeacher, type TeacherId } from '../../domain/teacher.ts';
import type { Term } from '../../domain/term.ts';
import { readProgrammeState } from '../../store/programme-state.ts';
import { readRun } from '../../store/run-records.ts';
import type { Store } from '../../store/store.ts';
import { readHistory } from '../queries/programmes.ts';
import { heldRuns } from '../queries/status.ts';
import { termRows } from '../queries/terms.ts';
import { type Decision, reasonOf, requestFor, requirePointer } from './decision.ts';

export interface ExclusionOrder extends Decision {
  teacher: TeacherId;
  /** May be left out if the teacher has one evaluation in the term. */
  section?: string;
  term: Term;
  /** Ends the evaluation's exclusion instead. */
  lift?: boolean;
}

function findEvaluation(evaluations: Evaluation[], { teacher: id, section, term }: ExclusionOrder): Evaluation {
  const known = evaluations.map(({ teacher }) => teacher);
  const teacher = requireTeacher(id, known, `${term} has no teacher "${id}".`);
  const own = evaluations.filter((evaluation) => sameTeacher(evaluation.teacher, teacher));
  const found = own.filter((evaluation) => section === undefined || evaluation.section === section.trim().normalize());
  if (found.length === 1) return found[0];
  const problem = section === undefined ? 'Name one with --section.' : `There is no section "${section}".`;
  const sections = own.map((evaluation) => evaluation.section);
  const has = sections.some(Boolean) ? `the sections ${quoted(sections, 20)}` : 'one evaluation, without a section';
  throw new Rejection(`In ${term}, "${teacher}" has ${has}. ${problem}`);
}

/** The request of the run that withholds one evaluation. It moves no other score, so the term may be closed. */
export async function exclude(store: Omit<Store, 'drops'>, order: ExclusionOrder): Promise<RunRequest> {
  const { programme, by, id } = order;
  const reason = reasonOf(order);
  if (!reason) throw new Rejection("Give a reason. It is shown on the teacher's page.");
  const state = await readProgrammeState(store.table, programme);
  const { term, run } = requirePointer(state, order.term);
  const fields = { term, excludes: true };
  if (id !== undefined && (await readRun(store.table, { programme, run: id }))) {
    return { programme, run: id, drops: [], by, annotated: true, ...fields };
  }
  const held = (await heldRuns(store, state, await readHistory(store.table, state))).find((one) =>
    one.terms.includes(term),
  );
  if (held) {
    throw new Rejection(
      `Run ${held.run} left files of ${term} unpublished. Send them again, or roll them back, first.`,
    );
  }
  if (run === null) throw new Rejection(`Nothing is published for ${term}.`);
  const { dataset } = await termRows(store.artifacts, { programme, run, term });
  const { teacher, section, withheld } = findEvaluation(dataset.evaluations, { ...order, term });
  const isExcluded = withheld?.startsWith('excluded: ');
  if (isExcluded && !order.lift) throw new Rejection(`That evaluation is already ${withheld}`);
  if (!isExcluded && order.lift) throw new Rejection('That evaluation is not excluded.');
  return requestFor(store, { programme, by, id }, fields, [{ teacher, section, reason, isLifted: order.lift }]);
}
