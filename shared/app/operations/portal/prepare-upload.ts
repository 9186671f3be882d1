/** From uploaded files to a submission: which are data, and which programme file goes with them. */
import { Rejection } from '../../../domain/common/rejection.ts';
import type { InputFile } from '../../../domain/dataset.ts';
import type { Programme } from '../../../domain/programme/programme.ts';
import { type DraftedProgramme, draftProgramme } from '../../../intake/draft/draft-programme.ts';
import { readProgramme } from '../../../intake/programme/read-programme.ts';

/** The name under which edited settings wait among the uploads. */
export const SETTINGS_FILE = 'programme.yaml';

export const isProgrammeFile = ({ name }: { name: string }) => /\.ya?ml$/i.test(name);

export type DraftAnswers = Parameters<typeof draftProgramme>[2];

export interface PreparedUpload {
  files: InputFile[];
  config?: Programme;
  /** Where `config` was drafted, and from which file. */
  draft?: DraftedProgramme & { file: string };
}

/** Without a programme file among them, `drafting` has one drafted from the largest file, which is the survey as a rule. */
export async function prepareUpload(
  uploaded: InputFile[],
  programme: string,
  drafting?: DraftAnswers,
): Promise<PreparedUpload> {
  const [settings, ...others] = uploaded.filter(isProgrammeFile);
  const files = uploaded.filter((file) => !isProgrammeFile(file));
  if (others.length > 0) throw new Rejection(`${settings.name} and ${others[0].name} both hold settings. Remove one.`);
  if (settings) return { files, config: readProgramme(settings) };
  if (!drafting || files.length === 0) return { files };
  const [largest] = files.toSorted((a, b) => b.bytes.length - a.bytes.length);
  const draft = await draftProgramme(largest, programme, drafting);
  const config = readProgramme({ name: 'the draft', bytes: Buffer.from(draft.text) });
  // A draft that names no indicator came from a roster or from ratings, and would not fit the survey.
  if (draft.unsettled.length === 0 && !config.columns.indicators && !config.columns.question) return { files };
  return { files, config, draft: { ...draft, file: largest.name } };
}
