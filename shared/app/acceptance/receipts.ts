/** What each new file is told. */
import { unique } from '../../domain/common/collections.ts';
import type { Rejection } from '../../domain/common/rejection.ts';
import { byRowKey, differences, isSameContent, rowKey } from '../../domain/history/differences.ts';
import type { SentFile } from '../../domain/history/log.ts';
import { teacherKey } from '../../domain/teacher.ts';
import { dropName } from '../../store/keys.ts';
import type { Receipt } from '../../store/schemas/run.ts';
import { acceptedReceipt, rejectedReceipt } from '../../views/text/receipt.ts';
import type { Arrival } from './context.ts';
import type { Drafts } from './draft-request.ts';
import type { Draft } from './drafts.ts';
import { type Placement, rowsOf } from './file-versions.ts';
import { MustWait } from './refusals.ts';

type Counts = Record<'added' | 'changed' | 'withdrawn', number>;

/** Against the file's own earlier version, for files whose rows are not themselves scored. */
function fileChanges({ dataset, replaces, withdrawn }: Placement): Counts {
  const earlier = byRowKey(replaces ? rowsOf(replaces.dataset) : []);
  const [rows, old] = [rowsOf(dataset), (row: ReturnType<typeof rowsOf>[number]) => earlier.get(rowKey(row))];
  const added = rows.filter((row) => !old(row)).length;
  const changed = rows.filter((row) => old(row) && !isSameContent(old(row), row)).length;
  return { added, changed, withdrawn: withdrawn.length };
}

/** Against the term as it was. Of several files, each answers for its own teachers. */
function termChanges({ before, dataset, placements }: Draft, { dataset: own, replaces }: Placement): Counts {
  const rows = [...own.evaluations, ...(replaces?.dataset.evaluations ?? [])];
  const teachers = new Set(rows.map(({ teacher }) => teacherKey(teacher)));
  const count = (list: typeof rows) =>
    placements.length === 1 ? list.length : list.filter(({ teacher }) => teachers.has(teacherKey(teacher))).length;
  const { added, changed, withdrawn } = differences(before, dataset);
  return { added: count(added), changed: count(changed), withdrawn: count(withdrawn) };
}

const addressOf = ({ folder, name, version }: Omit<Receipt, 'text'>) => ({ folder, name, version });

export function acceptedReceipts(arrivals: Arrival[], { drafts, rosters }: Drafts): Receipt[] {
  return arrivals.map(({ file, dataset }) => {
    const isOwn = (placement: { file: SentFile }) => placement.file === file;
    const concerned = drafts.filter(({ placements }) => dataset.people || placements.some(isOwn));
    const isScored = (dataset.reading?.kind ?? 'indicators') === 'indicators';
    const counts = [
      ...rosters.filter(isOwn).map(fileChanges),
      ...concerned.flatMap((draft) =>
        draft.placements.filter(isOwn).map((one) => (isScored ? termChanges(draft, one) : fileChanges(one))),
      ),
    ];
    const total = (kind: keyof Counts) => counts.reduce((sum, one) => sum + one[kind], 0);
    const changes = { added: total('added'), changed: total('changed'), withdrawn: total('withdrawn') };
    const notes = concerned.length > 0 ? concerned.flatMap(({ joined }) => joined?.notes ?? []) : undefined;
    const replaced = unique(concerned.flatMap(({ joined }) => joined?.replaced ?? []));
    const unmatched = concerned.flatMap(({ joined }) => joined?.unmatched ?? []);
    return {
      ...addressOf(file),
      text: acceptedReceipt(dropName(file), dataset, replaced, { changes, unmatched, notes }),
    };
  });
}

export function refusedReceipts(files: Omit<Receipt, 'text'>[], refusal: Rejection): Receipt[] {
  return files.map((file) => {
    const text = rejectedReceipt(dropName(file), refusal.problems);
    return { ...addressOf(file), text: refusal instanceof MustWait ? text.replace(/^Rejected/, 'Waiting') : text };
  });
}
