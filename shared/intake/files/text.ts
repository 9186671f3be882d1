import iconv from 'iconv-lite';
import type { Findings } from './findings.ts';

/** Kept to these, because among all encodings a few accents in a table of numbers fit many equally well. */
const RECOGNISED = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252', 'gb18030'];

/** A file with no accent this far in is read as UTF-8. */
const SAMPLE_BYTES = 2 ** 23;
const CELL_BEYOND_ASCII = /(?<![^\n\t,;])[^\n\t,;]*[\0\x80-\xff][^\n\t,;]*/g;

/** Plain ASCII cells read alike in every candidate, and their English words would outvote a few names. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const start = Buffer.from(bytes.subarray(0, SAMPLE_BYTES)).toString('latin1');
  let sample = '';
  for (const { 0: cell, index } of start.matchAll(CELL_BEYOND_ASCII)) {
    // Each cell stays at an even or an odd offset, as UTF-16 needs.
    const gap = (index - sample.length) % 2 === 0 ? '\n\n' : '\n';
    sample += index === 0 ? cell : gap + cell;
  }
  return Buffer.from(sample, 'latin1');
}

async function recognise(bytes: Uint8Array): Promise<string | undefined> {
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(sampleOf(bytes), { includeEncodings: RECOGNISED });
  // iconv-lite has one name for each of these families, and finds the mark or the byte order itself.
  return encoding?.toLowerCase().replace(/-(sig|le|be)$/, '');
}

/** The text, with \n for every kind of line ending. */
export async function decodeText(bytes: Uint8Array, declared: string | undefined, findings: Findings): Promise<string> {
  const encoding = declared ?? (await recognise(bytes));
  if (!encoding)
    findings.stop({ cause: 'this holds bytes that are neither text nor an XLSX workbook; send it as CSV or XLSX' });
  if (!iconv.encodingExists(encoding)) findings.stop({ cause: `the programme's encoding is not supported` });
  if (!declared && !encoding.startsWith('utf')) {
    findings.notes.push(`The text was read as ${encoding}. If names look wrong, set encoding in the programme file.`);
  }
  const text = iconv.decode(bytes, encoding);
  if (/\0.\0.\0/.test(text)) findings.stop({ cause: `this is not text in ${encoding}; save it as UTF-8` });
  if (text.includes('\ufffd')) findings.notes.push(`Some characters are not valid ${encoding}, and show as \ufffd.`);
  return text.replace(/\r\r?\n|\r/g, '\n');
}

export function encodeText(text: string, declared = 'utf-8'): Uint8Array {
  return iconv.encode(text, declared, { addBOM: true });
}
