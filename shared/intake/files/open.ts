import { gunzipSync, gzipSync } from 'node:zlib';
import type { InputFile } from '../../domain/dataset.ts';
import type { IntakeSettings } from '../programme/settings.ts';
import { Findings } from './findings.ts';
import { inMebibytes, MAX_BYTES } from './limits.ts';
import type { TableFile } from './sheet.ts';

const GZIP = [0x1f, 0x8b];
const ZIP = [0x50, 0x4b, 0x03, 0x04];
const OLD_OFFICE = [0xd0, 0xcf, 0x11, 0xe0];
const TOO_LARGE = `more than ${inMebibytes(MAX_BYTES)}; split it by term or department`;

function startsWith(bytes: Uint8Array, signature: number[]): boolean {
  return signature.every((byte, i) => bytes[i] === byte);
}

function gunzip(bytes: Uint8Array, findings: Findings): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_BYTES });
  } catch (error) {
    const tooLarge = error instanceof RangeError;
    return findings.stop({
      cause: tooLarge ? `the file unpacks to ${TOO_LARGE}` : 'the gzip file is damaged or cut off',
    });
  }
}

async function openUnpacked(bytes: Uint8Array, settings: IntakeSettings, findings: Findings): Promise<TableFile> {
  if (bytes.length === 0) findings.stop({ cause: 'the file is empty' });
  if (startsWith(bytes, OLD_OFFICE)) {
    findings.stop({ cause: 'this is an old .xls workbook, or one with a password; save it as XLSX without one' });
  }
  if (!startsWith(bytes, ZIP)) return (await import('./csv.ts')).openCsv(bytes, settings, findings);
  const { openXlsx } = await import('./xlsx.ts');
  return openXlsx(bytes, findings);
}

/** Tells the format from the content, since a file's name often misstates its kind. */
export async function openTableFile(
  bytes: Uint8Array,
  settings: IntakeSettings,
  findings: Findings,
): Promise<TableFile> {
  if (bytes.length > MAX_BYTES) findings.stop({ cause: `the file has ${TOO_LARGE}` });
  if (!startsWith(bytes, GZIP)) return openUnpacked(bytes, settings, findings);
  const tableFile = await openUnpacked(gunzip(bytes, findings), settings, findings);
  return { ...tableFile, write: async (sheets) => gzipSync(await tableFile.write(sheets)) };
}

/** A file that is unpacked and decoded, so that it can be read under several settings at no further cost. */
export interface OpenedFile {
  name: string;
  tableFile: TableFile;
  notes: string[];
}

export async function openFile({ name, bytes }: InputFile, settings: IntakeSettings): Promise<OpenedFile> {
  const findings = new Findings(name);
  return { name, tableFile: await openTableFile(bytes, settings, findings), notes: findings.notes };
}
