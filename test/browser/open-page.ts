import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from './chromium.ts';

export const DESKTOP = { width: 1200, height: 900 };
export const PHONE = { width: 375, height: 740 };

/** Names that would run a script, load an image or end an element if they were taken for markup. */
export const MARKUP = {
  teacher: '<img src=x onerror="document.title=1">',
  department: '</script><script>document.title=2</script>',
  indicator: '<b id="taken">&amp;</b>',
  group: '"><svg onload="document.title=3">',
  term: '<!--<script>',
};

/** Returns a function that opens a page from a file. A test fails if its page logs anything or makes any request. */
export function usingBrowser() {
  let browser;
  let folder;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'lectern-pages-'));
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });
  return async (html, viewport = DESKTOP) => {
    const file = join(folder, 'page.html');
    writeFileSync(file, html);
    const url = pathToFileURL(file).href;
    const page = await browser.newPage({ viewport, offline: true });
    const faults = [];
    page.on('console', (message) => faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => request.url() !== url && faults.push(`requested ${request.url()}`));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

/** What axe finds, of any impact, with every fold open. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    for (const details of document.querySelectorAll('details')) details.open = true;
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  });
}

export const sidewaysScroll = (page) => page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);

/** The text of each printed sheet, with its line breaks and spaces taken out. It needs Poppler's pdftotext. */
export async function printed(page, format = 'A4') {
  const text = execFileSync('pdftotext', ['-raw', '-', '-'], { input: await page.pdf({ format }), encoding: 'utf8' });
  return text.split('\f').slice(0, -1).map(squeezed);
}

export const squeezed = (text) => text.normalize('NFKC').replace(/\s/g, '');

/** How far the widest table reaches beyond the text of an A4 sheet, which is narrower than a Letter one. */
export async function cutOnPaper(page) {
  await page.setViewportSize({ width: 688, height: 1000 });
  await page.emulateMedia({ media: 'print' });
  return page.evaluate(() => {
    dispatchEvent(new Event('beforeprint'));
    const edges = [...document.querySelectorAll('table')]
      .filter((table) => table.checkVisibility())
      .map((table) => table.getBoundingClientRect().right);
    return Math.max(0, ...edges.map((right) => Math.floor(right - innerWidth)));
  });
}
