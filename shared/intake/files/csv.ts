import Papa from 'papaparse';
import { argmax } from '../../numerics/stats.ts';
import type { IntakeSettings } from '../programme/settings.ts';
import { writeCsv } from '../write/csv.ts';
import { findHeader, teacherKeys } from './find-header.ts';
import type { Findings } from './findings.ts';
import { PREVIEW_ROWS, type RowVisitor, type TableFile } from './sheet.ts';
import { decodeText } from './text.ts';

const DELIMITERS = ['\t', ';', ',', '|'];
const PREVIEW_LENGTH = 2 ** 19;

/** Papa Parse's own guess goes by row lengths alone, which title rows and decimal commas mislead. */
function chooseDelimiter(text: string, settings: IntakeSettings) {
  const start = text.slice(0, PREVIEW_LENGTH);
  const readings = DELIMITERS.map((delimiter) => {
    const preview = Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: PREVIEW_ROWS }).data;
    const named = findHeader(preview, teacherKeys(settings));
    const width = preview[named ?? findHeader(preview) ?? 0]?.length ?? 0;
    const cells = width * preview.filter((row) => row.length === width).length;
    return { delimiter, preview, fit: (named === undefined ? 0 : PREVIEW_LENGTH) + cells };
  });
  return readings[argmax(readings.map(({ fit }) => fit))];
}

export function openCsv(bytes: Uint8Array, settings: IntakeSettings, findings: Findings): TableFile {
  const text = decodeText(bytes, settings.encoding, findings);
  if (!/\S/.test(text)) findings.stop({ cause: 'the file is empty' });
  const { delimiter, preview } = chooseDelimiter(text, settings);
  let unparsed = '';
  function eachRow(visit: RowVisitor, problems = findings): void {
    let row = 0;
    Papa.parse<string[]>(text, {
      delimiter,
      newline: '\n',
      // The fast mode splits the whole text into lines before a limit on rows can stop it.
      fastMode: false,
      step({ data, errors }) {
        row++;
        if (errors.length === 0) return visit(data, row);
        problems.add({ row, cause: 'a quotation mark opens a cell here and is not closed at its end' });
        unparsed += `${data.join(delimiter)}\n`;
      },
    });
  }
  return {
    delimiter,
    sheets: [{ preview, eachRow }],
    otherText: () => unparsed,
    // The byte-order mark overrides any encoding that the programme declares.
    write: async ([{ rows }]) =>
      Buffer.from(
        `\ufeff${writeCsv(
          rows.map(({ cells }) => cells),
          { delimiter, newline: '\r\n' },
        )}`,
      ),
  };
}
