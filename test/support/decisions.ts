import { closeTerm } from '../../shared/app/operations/close.ts';
import { erase } from '../../shared/app/operations/erase/erase.ts';
import { exclude } from '../../shared/app/operations/exclude.ts';
import { release } from '../../shared/app/operations/release.ts';
import { reopen } from '../../shared/app/operations/reopen.ts';
import { rollback } from '../../shared/app/operations/rollback.ts';
import { sendFiles } from '../../shared/app/operations/send-files.ts';
import { acceptWaiting, declineWaiting } from '../../shared/app/operations/waiting.ts';
import { runChanges } from '../../shared/app/queries/changes.ts';
import { loadResults } from '../../shared/app/queries/results.ts';
import { readSummary, writeSummary } from '../../shared/app/queries/summary.ts';
import { readProgramme } from '../../shared/intake/programme/read-programme.ts';
import { callHandler, pipeline } from './pipeline.ts';
import { toCsv } from './term-file.ts';

export const programmeFile = (yaml) => readProgramme({ name: 'programme.yaml', bytes: Buffer.from(yaml) });

/**
 * The teaching-quality office's operations on a local state of its own, each run to its end. With `scoresOnly`, runs
 * skip the standings and the pages, which take most of a small run's time.
 */
export async function office({ scoresOnly = true, ...where } = {}) {
  const lectern = await pipeline({ local: true, ...where });
  const { store, programme } = lectern;
  const signed = (order = {}) => ({ programme, by: 'office', ...order });

  async function invoke(step, event) {
    if (!scoresOnly || (step !== 'standing' && step !== 'report')) return callHandler(step, event);
    if (step === 'standing') return null;
    await writeSummary(store.artifacts, { ...(await loadResults(store.artifacts, event)).summary, status: 'running' });
    return [];
  }

  async function finish(request) {
    await lectern.run(request, { invoke });
    const summary = await readSummary(store.artifacts, request);
    if (summary.status === 'failed') throw new Error(summary.reason);
    return summary;
  }

  /** With `later`, returns a function for each request, which runs it. */
  async function finishAll(requests, { later = false } = {}) {
    if (later) return requests.map((request) => () => finish(request));
    const summaries = [];
    for (const request of requests) summaries.push(await finish(request));
    return summaries;
  }

  /** `files` is one file's rows, or each path's. A path's folder says where the file came from, as on the command line. */
  async function submit(term, files, order = {}) {
    const list = Object.entries(Array.isArray(files) ? { 'export.csv': files } : files);
    const toSend = list.map(([path, rows]) => {
      const [name, from = '.'] = path.split('/').reverse();
      const isShared = list.some(([other]) => other !== path && other.endsWith(`/${name}`));
      return { name: isShared ? path : name, from, bytes: Buffer.from(toCsv(rows)) };
    });
    return sendFiles(store, signed({ term, files: toSend, options: { models: ['linear'] }, ...order }));
  }

  return {
    ...lectern,
    finish,
    submit,
    send: async (term, files, order = {}) => finish(await submit(term, files, order)),
    close: async (term, order = {}) => finish(await closeTerm(store, signed({ term, ...order }))),
    exclude: async (order) => finish(await exclude(store, signed({ reason: 'Wrong class list', ...order }))),
    reopen: async (term, order = {}, when = {}) => finishAll(await reopen(store, signed({ term, ...order })), when),
    accept: async (order = {}, when = {}) => finishAll(await acceptWaiting(store, signed(order)), when),
    decline: (order = {}) => declineWaiting(store, signed(order)),
    release: (term, order = {}) => release(store, signed({ term, ...order })),
    rollback: (order = {}) => rollback(store, signed(order)),
    erase: (teacher) => erase(store, signed({ teacher })),
    changes: (summary) => runChanges(store.artifacts, summary),
    teachers: async (only = {}) => (await lectern.scores(only)).map(({ teacher }) => teacher),
  };
}
