import { writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { counted } from '../shared/domain/common/counts.ts';
import { Rejection } from '../shared/domain/common/rejection.ts';
import type { ExportTable } from '../shared/views/exports/table.ts';
import { makeFolder } from './files.ts';
import { print, table } from './print.ts';

const FORMATS = ['csv', 'xlsx', 'json'];

export interface ListingOptions {
  format?: string;
  out?: string;
  json?: boolean;
}

export interface Listing<Item> {
  /** What an item is called, and the workbook's sheet. */
  noun: string;
  sheet: string;
  /** What the terminal shows when there is no item. */
  none: string;
  read(): Promise<Item[]>;
  toTable(items: Item[]): ExportTable;
  /** A narrower table for the terminal. */
  toShortTable?(items: Item[]): ExportTable;
}

async function encode<Item>(items: Item[], format: string, { sheet, toTable }: Listing<Item>) {
  if (format === 'json') return `${JSON.stringify(items, null, 2)}\n`;
  if (format === 'csv') return (await import('../shared/views/exports/csv.ts')).exportCsv(toTable(items));
  return (await import('../shared/views/exports/xlsx.ts')).exportXlsx(sheet, toTable(items));
}

/** Shows items as a table, or exports them as `--format` and `--out` ask. */
export async function list<Item>(options: ListingOptions, listing: Listing<Item>): Promise<void> {
  const { out, json } = options;
  const format = options.format ?? (json ? 'json' : out && extname(out).slice(1).toLowerCase());
  if (out !== undefined && !FORMATS.includes(format ?? '')) {
    throw new Rejection('End --out in .csv, .xlsx or .json, or give --format.');
  }
  if (out === undefined && format === 'xlsx') throw new Rejection('A workbook needs --out.');
  const items = await listing.read();
  if (!format) {
    const [headers, ...rows] = (listing.toShortTable ?? listing.toTable)(items);
    return print(items.length > 0 ? table(headers.map(String), rows) : listing.none);
  }
  const content = await encode(items, format, listing);
  if (out === undefined) return void process.stdout.write(content);
  makeFolder(dirname(out));
  writeFileSync(out, content);
  process.stderr.write(`Wrote ${counted(items.length, listing.noun)}.\n`);
}
