import pMap from 'p-map';
import type { RunRef } from '../../domain/run/run.ts';
import { inTimeOrder } from '../../domain/term.ts';
import { runKeys } from '../../store/keys.ts';
import { readProgrammeState } from '../../store/programme-state.ts';
import type { Store } from '../../store/store.ts';
import { offlinePage } from '../../views/common/sheet.ts';
import { teacherPage } from '../../views/teacher/page.ts';
import { teacherReportFile, termFolderName } from '../../views/teacher/teacher-file.ts';
import { type PageBatch, teacherPagesIn } from '../queries/pages/term-pages.ts';
import { publishedTerms } from '../queries/terms.ts';

const WRITES_AT_ONCE = 16;

/** Writes one batch of the teachers' pages of a closing term. Each page is made only when there is room to write it. */
export async function writePages(
  store: Omit<Store, 'drops'>,
  { programme, run }: RunRef,
  batch: PageBatch,
): Promise<void> {
  const keys = runKeys({ programme, run });
  const [manifest, state] = await Promise.all([
    store.artifacts.read(keys.manifest),
    readProgrammeState(store.table, programme),
  ]);
  const runs = new Map(publishedTerms(state).map((ref) => [ref.term, ref.run]));
  for (const own of manifest.terms) runs.set(own, run);
  const refs = inTimeOrder(runs.keys(), manifest.programme).map((term) => ({
    programme,
    run: runs.get(term) ?? run,
    term,
  }));
  const term = manifest.terms[batch.term];
  await pMap(
    teacherPagesIn(store, state, refs, term, batch.part),
    (page) =>
      store.artifacts.objects.put(
        keys.teacherReport(`${termFolderName(term)}/${teacherReportFile(page.teacher)}`),
        offlinePage(teacherPage(page)),
      ),
    { concurrency: WRITES_AT_ONCE },
  );
}
