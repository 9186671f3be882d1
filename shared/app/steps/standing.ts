import { standingsOf } from '../../analysis/standing/standings.ts';
import type { RunRef } from '../../domain/run/run.ts';
import type { Standing } from '../../domain/standing.ts';
import { inTimeOrder } from '../../domain/term.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { runKeys, termFolder } from '../../store/keys.ts';
import { readProgrammeState } from '../../store/programme-state.ts';
import { STANDING_BASIS, type StandingBasis, type TermOutline } from '../../store/standing/standing-basis.ts';
import { writeStandings } from '../../store/standing/standing-items.ts';
import type { Store } from '../../store/store.ts';
import { exportCsv } from '../../views/exports/csv.ts';
import { standingTable } from '../../views/exports/standing-table.ts';
import { StandingHistory } from '../queries/standing-history.ts';
import { publishedTerms } from '../queries/terms.ts';

/** A closed term that gains or loses a larger share of its sections has been more than corrected. */
const CORRECTED_SHARE = 0.1;

/** A closed term keeps its model through corrections and exclusions, so that they move nobody else's standing. */
function keepsModel(before: StandingBasis | undefined, { scale, sections }: TermOutline): before is StandingBasis {
  return (
    before?.closed === true &&
    before.scale.min === scale.min &&
    before.scale.max === scale.max &&
    Math.abs(sections - before.sections) <= Math.max(2, CORRECTED_SHARE * before.sections)
  );
}

export function writeTeachersCsv({ objects }: Artifacts, ref: RunRef, standings: Standing[]): Promise<void> {
  return objects.put(runKeys(ref).teachersCsv, exportCsv(standingTable(standings)));
}

/** Stores the standings of the run's terms under its id, where no reader looks until the run is published. */
export async function standing({ artifacts, table }: Omit<Store, 'drops'>, ref: RunRef): Promise<void> {
  const [{ terms, programme, close, retrain }, state] = await Promise.all([
    artifacts.read(runKeys(ref).manifest),
    readProgrammeState(table, ref.programme),
  ]);
  const published = new Map(publishedTerms(state).map((one) => [one.term, one]));
  const refs = inTimeOrder([...published.keys(), ...terms], programme).map((term) => ({
    programme: ref.programme,
    run: (!terms.includes(term) && published.get(term)?.run) || ref.run,
    term,
  }));
  const history = new StandingHistory(artifacts, refs, async () => programme);

  const byTerm: Standing[][] = [];
  for (const own of refs.filter(({ term }) => terms.includes(term))) {
    const [outline, replaced] = [await history.outlineOf(own), published.get(own.term)];
    const before = replaced && (await artifacts.find(STANDING_BASIS.at(termFolder(replaced))));
    const isKept = !retrain && keepsModel(before, outline);
    const model = await history.modelFor(own, isKept ? before.model : null);
    const standings = standingsOf(await history.upTo(own), model, outline.scale);
    await writeStandings(table, own, standings);
    const closed = isKept || close?.term === own.term;
    await artifacts.write(STANDING_BASIS.at(termFolder(own)), {
      ...outline,
      model,
      closed,
      historyHash: await history.historyHash(own),
    });
    byTerm.push(standings);
  }
  await writeTeachersCsv(artifacts, ref, byTerm.flat());
}
