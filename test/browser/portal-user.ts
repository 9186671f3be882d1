/** A person at Chromium. Every page of the portal that they reach must pass axe, and fit a desktop and a phone. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { accessibilityFaults, DESKTOP, sidewaysScroll } from './open-page.ts';

const PHONE = { width: 375, height: 740 };
/** Set it to a folder to get a picture of each page at both widths. */
const { SCREENSHOTS } = process.env;

const audited = new Set();

export class BrowserUser {
  static async start(browser, origin, faults) {
    const page = await browser.newPage({ viewport: DESKTOP });
    page.setDefaultTimeout(60_000);
    page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'request',
      (request) => /^(data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
    );
    return Object.assign(new BrowserUser(), { page, origin });
  }

  async #audit(name) {
    const { page } = this;
    for (const [size, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
      await page.setViewportSize(viewport);
      if (SCREENSHOTS) {
        mkdirSync(SCREENSHOTS, { recursive: true });
        await page.screenshot({
          path: join(SCREENSHOTS, `${audited.size}-${name.replace(/\W+/g, '-').slice(0, 40)}-${size}.png`),
          fullPage: true,
          caret: 'initial',
        });
      }
      expect(await sidewaysScroll(page), `${name} on a ${size}`).toBe(0);
    }
    expect(await accessibilityFaults(page), name).toEqual([]);
  }

  /** Waits out a run, and audits a page unless one like it has been audited. */
  async #arrive() {
    const { page } = this;
    await page.locator('body').filter({ hasNotText: 'This page updates itself' }).waitFor();
    await page.waitForLoadState();
    if ((await page.locator('body.portal').count()) === 0) return;
    const parts = await page.locator('h1, h2, .callout b, .tabs a, .badge, .preview a').allTextContents();
    const kind = [await page.title(), ...new Set(parts)].join();
    if (audited.has(kind)) return;
    audited.add(kind);
    await this.#audit(await page.title());
  }

  /** By the keyboard. */
  async #activate(role, name) {
    const target = this.page.getByRole(role, { name, exact: true }).first();
    await Promise.all([this.page.waitForEvent('framenavigated'), target.press('Enter')]);
    await this.#arrive();
  }

  #field(label, within) {
    const scope = within ? this.page.getByRole('group', { name: within }) : this.page;
    return scope.getByLabel(new RegExp(`^\\s*${RegExp.escape(label)}`)).first();
  }

  async open(address) {
    await this.page.goto(new URL(address, this.origin).href);
    await this.#arrive();
  }

  async text() {
    return (await this.page.locator('body').innerText()).replace(/\s+/g, ' ');
  }

  follow = (label) => this.#activate('link', label);
  press = (label) => this.#activate('button', label);
  fill = (label, value, within) => this.#field(label, within).fill(value);
  choose = (label, within) => this.#field(label, within).check();
  attach = (name, content) =>
    this.page.setInputFiles('#file', { name, mimeType: 'text/csv', buffer: Buffer.from(content) });

  async unfold() {
    for (const summary of await this.page.locator('details:not([open]) > summary').all()) await summary.press('Enter');
  }
}
