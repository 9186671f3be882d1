import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js';
import { EncodingDetector } from 'chardetng-wasm/dist/chardetng_wasm.js';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Findings } from './findings.ts';

/** Firefox's detector takes a tenth of a second per MiB. A file with no accent this far in is read as UTF-8. */
const DETECTED_BYTES = 4 * 2 ** 20;

/** The guesses that a run acts on. A few Chinese names fit any other encoding too well, Windows-1251 among them. */
const TRUSTED = ['UTF-8', 'windows-1252', 'GBK'];

/** Carries the guess, which a draft programme states for a person to check. */
export class UnconfirmedEncoding extends Rejection {
  readonly guess: string;

  constructor(file: string, guess: string) {
    super([
      {
        file,
        cause: `the text may be in ${guess}; set encoding in the programme file to say which it is in, or save the file as UTF-8`,
      },
    ]);
    this.guess = guess;
  }
}

/** Told to expect Western text, as on a .us site, or else it reads a lone Søren as Czech. */
function detect(bytes: Uint8Array): string {
  const detector = EncodingDetector.new();
  detector.feed(bytes);
  const encoding = detector.guess('us', true);
  detector.free();
  return encoding;
}

/** The text as a browser would read it, in which a byte-order mark has the last word, with \n for every line ending. */
export function decodeText(bytes: Uint8Array, declared: string | undefined, findings: Findings): string {
  const encoding = declared ?? detect(bytes.subarray(0, DETECTED_BYTES));
  const text = legacyHookDecode(bytes, encoding);
  if (/\0.\0.\0/.test(text)) {
    findings.stop({
      cause: `this is neither text in ${encoding} nor an XLSX workbook; save it as UTF-8, or set encoding in the programme file`,
    });
  }
  if (!declared && encoding !== 'UTF-8' && !getBOMEncoding(bytes)) {
    if (!TRUSTED.includes(encoding)) throw new UnconfirmedEncoding(findings.file, encoding);
    findings.notes.push(`The text was read as ${encoding}. If names look wrong, set encoding in the programme file.`);
  }
  if (text.includes('\ufffd')) findings.notes.push('Some characters are unreadable, and show as \ufffd.');
  return text.replace(/\r\r?\n|\r/g, '\n');
}
