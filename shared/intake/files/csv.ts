import Papa from 'papaparse';
import { argmax } from '../../numerics/stats.ts';
import type { IntakeSettings } from '../programme/settings.ts';
import { findHeader, teacherKeys } from '../tables/header.ts';
import type { Findings } from './findings.ts';
import { OPENING_ROWS, type RowVisitor, type Source } from './sheet.ts';
import { decodeText, encodeText } from './text.ts';

const DELIMITERS = ['\t', ';', ',', '|'];
const OPENING_LENGTH = 2 ** 19;

/** Papa Parse's own guess goes by row lengths alone, which title rows and decimal commas mislead. */
function chooseDelimiter(text: string, settings: IntakeSettings) {
  const start = text.slice(0, OPENING_LENGTH);
  const readings = DELIMITERS.map((delimiter) => {
    const opening = Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: OPENING_ROWS }).data;
    const named = findHeader(opening, teacherKeys(settings));
    const width = opening[named ?? findHeader(opening) ?? -1]?.length ?? 0;
    const cells = width * opening.filter((row) => row.length === width).length;
    return { delimiter, opening, fit: (named === undefined ? 0 : OPENING_LENGTH) + cells };
  });
  return readings[argmax(readings.map(({ fit }) => fit))];
}

export async function openCsv(bytes: Uint8Array, settings: IntakeSettings, findings: Findings): Promise<Source> {
  const text = await decodeText(bytes, settings.encoding, findings);
  if (!/\S/.test(text)) findings.stop({ cause: 'the file is empty' });
  const { delimiter, opening } = chooseDelimiter(text, settings);
  let unparsed = '';
  function eachRow(visit: RowVisitor): void {
    let row = 0;
    Papa.parse<string[]>(text, {
      delimiter,
      newline: '\n',
      // The fast mode splits the whole text into lines before a limit on rows can stop it.
      fastMode: false,
      step({ data, errors }) {
        row++;
        if (errors.length === 0) return visit(data, row);
        findings.add({ row, cause: 'a quotation mark opens a cell here and is not closed at its end' });
        unparsed += `${data.join(delimiter)}\n`;
      },
    });
  }
  return {
    delimiter,
    sheets: [{ opening, eachRow }],
    otherText: () => unparsed,
    write: ([{ rows }]) => encodeText(`${Papa.unparse(rows, { delimiter })}\r\n`, settings.encoding),
  };
}
