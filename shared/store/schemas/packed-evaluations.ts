/** Evaluations as artifacts hold them: in blocks, with their answers dictionary-encoded. */
import { chunks } from '../../domain/common/collections.ts';
import { Dictionary, type Entry, mapShared } from '../../domain/common/dictionary.ts';
import { ANSWER_LISTS, type Dataset, type Evaluation } from '../../domain/dataset.ts';
import type { Packing } from './kind.ts';

const BLOCK_SIZE = 1000;

type List = (typeof ANSWER_LISTS)[number];

interface Block {
  /** Each list is replaced by its length. */
  rows: (Omit<Evaluation, List> & Partial<Record<List, number>>)[];
  dictionary: Entry[];
  /** For each entry of each row's lists in turn, its position in `dictionary`. */
  codes: Uint8Array | Uint16Array | Uint32Array;
}

function packBlock(evaluations: Evaluation[]): Block {
  const dictionary = new Dictionary();
  const lists = evaluations.flatMap((evaluation) => ANSWER_LISTS.map((name) => evaluation[name] ?? []));
  const codes = new Uint32Array(lists.reduce((total, { length }) => total + length, 0));
  let at = 0;
  for (const list of lists) for (let j = 0; j < list.length; j++) codes[at++] = dictionary.codeOf(list[j]);
  const rows = evaluations.map((evaluation) => {
    const row: Record<string, unknown> = { ...evaluation };
    for (const name of ANSWER_LISTS) if (evaluation[name]) row[name] = evaluation[name].length;
    return row as Block['rows'][number];
  });
  const { entries } = dictionary;
  const Codes = entries.length <= 2 ** 8 ? Uint8Array : entries.length <= 2 ** 16 ? Uint16Array : Uint32Array;
  return { rows, dictionary: entries, codes: new Codes(codes) };
}

/** Turns the block's own rows into evaluations. A code that is missing or unknown leaves a gap, which the schema refuses. */
function unpackBlock({ rows, dictionary, codes }: Block): Evaluation[] {
  let at = 0;
  for (const row of rows as Record<string, unknown>[]) {
    for (const name of ANSWER_LISTS) {
      if (typeof row[name] !== 'number') continue;
      row[name] = mapShared({ length: row[name] }, () => dictionary[codes[at++]]);
    }
  }
  return rows as unknown as Evaluation[];
}

export const evaluationsPacking: Packing<Evaluation[]> = {
  pack: (evaluations) => ({ blocks: chunks(evaluations, BLOCK_SIZE).map(packBlock) }),
  // Formats 1 and 2 have the plain list.
  unpack: (stored: { blocks: Block[] } | Evaluation[]) =>
    Array.isArray(stored) ? stored : stored.blocks.flatMap(unpackBlock),
};

export const datasetPacking: Packing<Dataset> = {
  pack: (dataset) => ({ ...dataset, evaluations: evaluationsPacking.pack(dataset.evaluations) }),
  unpack: (stored: Dataset) => ({ ...stored, evaluations: evaluationsPacking.unpack(stored.evaluations) }),
};
