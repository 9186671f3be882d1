/** A browser without scripts, for the portal's own markup: it keeps cookies, follows links and fills in forms. */
import { setTimeout as sleep } from 'node:timers/promises';
import { decodeHTML } from 'entities';

export const textOf = (markup) =>
  decodeHTML(
    markup
      .replace(/<(style|title)>.*?<\/\1>/gs, '')
      .replace(/<\/?(a|b|span|time)\b[^>]*>/g, '')
      .replace(/<[^>]*>/g, ' '),
  )
    .replace(/\s+/g, ' ')
    .trim();

function elements(markup, name) {
  const pattern = name === 'input' ? /<input\b([^>]*)>()/g : new RegExp(`<${name}\\b([^>]*)>(.*?)</${name}>`, 'gs');
  return [...markup.matchAll(pattern)].map(([, attributes, inner]) => ({
    ...Object.fromEntries(
      [...attributes.matchAll(/([\w-]+)(?:="([^"]*)")?/g)].map(([, key, value = '']) => [key, decodeHTML(value)]),
    ),
    inner,
    text: textOf(inner),
  }));
}

/** What a form would send untouched. */
function defaultsOf({ inner }) {
  const isSent = (input) =>
    input.type !== 'file' && (!['radio', 'checkbox'].includes(input.type) || 'checked' in input);
  const chosen = (options) => (options.find((option) => 'selected' in option) ?? options[0]).value;
  return [
    ...elements(inner, 'input')
      .filter(isSent)
      .map(({ name, value = '' }) => [name, value]),
    ...elements(inner, 'textarea').map(({ name, inner }) => [name, decodeHTML(inner)]),
    ...elements(inner, 'select').map(({ name, inner }) => [name, chosen(elements(inner, 'option'))]),
  ];
}

export class Visitor {
  cookies = new Map();
  #entered = new Map();

  /** `send` answers a Request, and follows no redirect. */
  constructor(origin, send = (request) => fetch(request, { redirect: 'manual' })) {
    Object.assign(this, { origin, send, url: origin });
  }

  /** One request, with this browser's cookies. */
  async request(address, init = {}) {
    const url = new URL(address, this.origin);
    const jar = this.cookies.get(url.origin) ?? new Map();
    const cookie = [...jar].map((pair) => pair.join('=')).join('; ');
    const response = await this.send(new Request(url, { ...init, headers: { cookie, ...init.headers } }));
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      if (value) jar.set(name, value);
      else jar.delete(name);
    }
    this.cookies.set(url.origin, jar);
    return response;
  }

  async open(address, init = {}) {
    const url = new URL(address, this.origin);
    const response = await this.request(url, init);
    const [bytes, location] = [Buffer.from(await response.arrayBuffer()), response.headers.get('location')];
    if (location) return this.open(new URL(location, url));
    Object.assign(this, {
      url: url.href,
      status: response.status,
      headers: response.headers,
      bytes,
      markup: bytes.toString(),
    });
    this.#entered.clear();
    if (!response.headers.has('refresh')) return this;
    await sleep(50);
    return this.open(url);
  }

  async text() {
    return textOf(this.markup);
  }

  #need(found, what) {
    if (!found) throw new Error(`No ${what} on ${this.url}: ${textOf(this.markup)}`);
    return found;
  }

  follow(label) {
    const link = elements(this.markup, 'a').find(({ text }) => text === label);
    return this.open(new URL(this.#need(link, `link "${label}"`).href, this.url));
  }

  /** `within` is the legend of the fieldset that holds the control. */
  #label(label, within) {
    const scope = within
      ? elements(this.markup, 'fieldset').find(({ text }) => text.startsWith(within))?.inner
      : this.markup;
    return this.#need(
      elements(scope ?? '', 'label').find(({ text }) => text.startsWith(label)),
      `field "${label}"`,
    );
  }

  async fill(label, value, within = '') {
    this.#entered.set(this.#label(label, within).for, value);
  }

  async choose(label, within = '') {
    const [{ name, value }] = elements(this.#label(label, within).inner, 'input');
    this.#entered.set(name, value);
  }

  async attach(name, content) {
    this.#entered.set('file', new File([content], name));
  }

  /** The request that a button would send. */
  submission(label) {
    const buttonOf = ({ inner }) => elements(inner, 'button').find(({ text }) => text === label);
    const form = this.#need(elements(this.markup, 'form').find(buttonOf), `button "${label}"`);
    const { name, value } = buttonOf(form);
    const entered = [...this.#entered].filter(([key]) => form.inner.includes(`name="${key}"`));
    const fields = [
      ...defaultsOf(form).filter(([key]) => !this.#entered.has(key)),
      ...entered,
      ...(name ? [[name, value]] : []),
    ];
    const url = new URL(form.action ?? this.url, this.url);
    if (form.method !== 'post') return [`${url.origin}${url.pathname}?${new URLSearchParams(fields)}`];
    const body = form.enctype ? new FormData() : new URLSearchParams();
    for (const pair of fields) body.append(...pair);
    return [url, { method: 'POST', body, headers: { origin: new URL(this.url).origin } }];
  }

  press(label) {
    return this.open(...this.submission(label));
  }

  /** A real browser needs a closed fold opened; this one sees into it. */
  async unfold() {}
}
