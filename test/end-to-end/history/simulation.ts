/** Carries out each decision on Lectern and on the plain model, and compares them. */
import { expect } from 'vitest';
import { termHeader } from '../../../shared/app/queries/terms.ts';
import { loadTraining } from '../../../shared/app/queries/training.ts';
import { Random } from '../../../shared/numerics/random.ts';
import { programmeFile } from '../../support/decisions.ts';
import { PlainHistory, rowsOf, statusOf } from '../../support/plain-history.ts';
import { termRows } from '../../support/term-file.ts';

export const TERMS = ['2025-Spring', '2025-Fall', '2026-Spring'];
/** The first two share some teachers. */
const FILES = {
  'a.csv': { first: 1, teachers: 36 },
  'b.csv': { first: 31, teachers: 16 },
  'c.csv': { first: 50, teachers: 8 },
};

const configFor = (minResponses) =>
  programmeFile(`{ minResponses: ${minResponses}, ratedBy: panel, scale: { min: 1, max: 5 },
    search: { models: [linear], monotone: false, grid: { linear: { weights: [free], alpha: [1] } } } }`);

const ratingText = ({ term, teacher, rating, clarity }) => `${term} ${teacher} ${rating} ${clarity}`;

export class Simulation {
  plain = new PlainHistory();
  trail = [];

  constructor(lectern, seed) {
    Object.assign(this, { lectern, random: new Random(seed, 'history') });
  }

  below = (count) => (count > 0 ? this.random.below(count) : 0);
  pick = (list) => list[this.below(list.length)];
  anyTerm = () => this.pick([...this.plain.terms.keys()]);

  newFile({ signal = 1, rated = this.below(3) > 0, name = this.pick(Object.keys(FILES)) } = {}) {
    const rows = termRows({ ...FILES[name], seed: this.below(1e6), signal, rated });
    return { name, rows: rows.map((row) => ({ ...row, responses: this.below(12) ? 30 : this.pick([3, 7]) })) };
  }

  /** The ratings that may teach a model now: the published ones, and those of the version being scored. */
  validRatings(own) {
    const versions = TERMS.map((term) => (term === own.term ? own : this.plain.published(term)));
    return versions.flatMap((version) =>
      rowsOf(version)
        .filter((row) => row.overall !== '' && row.responses >= own.minResponses)
        .map((row) => ({
          ...row,
          term: version.term,
          rating: row.overall,
          isExcluded: version.excluded.includes(row.teacher),
        })),
    );
  }

  async learnedRatings(run) {
    const training = await loadTraining(this.lectern.store.artifacts, { ...this.lectern, run });
    return (training?.evaluations ?? []).map((row) => ratingText({ ...row, clarity: row.values[0] }));
  }

  /** Checks a run against the rules for when a model may change and what it may learn, and records its scores. */
  async observe(version, summary, { retrain, exclude }) {
    const { plain, lectern } = this;
    const before = plain.published(version.term);
    const { modelRun } = await termHeader(lectern.store.artifacts, { ...summary, term: version.term });
    const [valid, learned] = [this.validRatings(version), await this.learnedRatings(modelRun)];
    const isSameProgramme = before?.minResponses === version.minResponses;
    const isBound = before && isSameProgramme && !retrain && (plain.terms.get(version.term).wasClosed || exclude);
    const isKept = modelRun === before?.model;
    expect(summary.status).toBe(summary.source === 'search' && summary.reason ? 'held' : 'published');
    if (isBound) expect(isKept).toBe(true);
    else {
      const allowed = valid.filter(({ isExcluded }) => isKept || !isExcluded).map(ratingText);
      expect(learned.filter((rating) => !allowed.includes(rating))).toEqual([]);
      const own = valid.filter(({ term, isExcluded }) => term === version.term && !isExcluded).map(ratingText);
      if (summary.source === 'search' || isKept) {
        if (learned.length > 0) expect(own.filter((rating) => !learned.includes(rating))).toEqual([]);
      }
    }
    // Trying again to publish held data is no decision of its own.
    const isRetry = version.parent?.dataFrom !== before?.dataFrom;
    version.changed ||= !isKept && !isRetry;
    version.run = summary.run;
    if (summary.status === 'held') return;

    const scores = await lectern.scores({ term: version.term });
    if (isKept) {
      const unchanged = rowsOf(version).filter((row) =>
        rowsOf(before).some(
          (old) => JSON.stringify(old) === JSON.stringify(row) && statusOf(old, before) === statusOf(row, version),
        ),
      );
      const of = (list) => unchanged.map(({ teacher }) => list.find((score) => score.teacher === teacher));
      expect(of(scores)).toEqual(of(before.scores));
    } else if (before && isSameProgramme && !retrain) {
      // A new model needs a reason: some term's ratings have changed since this one was published.
      expect(plain.ratingEvents).toBeGreaterThan(before.ratingEvents);
    }
    Object.assign(version, { scores, model: modelRun, ratingEvents: plain.ratingEvents });
  }

  async expectRun(order, running) {
    const { plain } = this;
    const why = order.file && plain.whyWait(order);
    const summary = await running;
    if (why) {
      expect(summary).toMatchObject({ status: 'rejected', waiting: true });
      return plain.wait(order, why);
    }
    expect(summary.status, summary.reason).not.toBe('rejected');
    const version = plain.decide(order);
    const ratings = (one) => JSON.stringify(rowsOf(one).filter(({ overall }) => overall !== ''));
    if (ratings(version) !== ratings(plain.published(order.term))) plain.ratingEvents++;
    await this.observe(version, summary, order);
    return summary;
  }

  submit({ term, file, replace, retrain, minResponses = this.plain.minResponses === null ? 5 : undefined }) {
    const order = { term, file, replace, retrain, minResponses };
    const config = minResponses && configFor(minResponses);
    const files = file ? { [file.name]: file.rows } : {};
    return this.expectRun(order, this.lectern.send(term, files, { config, replace, retrain, options: undefined }));
  }

  resend(change, order = {}) {
    const term = this.anyTerm();
    const file = this.pick(this.plain.terms.get(term).version.files);
    return this.submit({ term, file: { ...file, rows: change(structuredClone(file.rows)) }, ...order });
  }

  async undo(order, name, version, options) {
    const isOpen = (this.plain.terms.get(name)?.state ?? 'open') === 'open';
    if (name === undefined || !isOpen) return expect(this.lectern.rollback(order)).rejects.toThrow(/closed|nothing/);
    await this.lectern.rollback(order);
    this.plain.returnTo(name, version, options);
    this.plain.ratingEvents++;
  }

  async runWaits(waits, summaries, replace) {
    expect(summaries).toHaveLength(waits.length);
    for (const [i, wait] of waits.entries()) {
      await this.expectRun({ ...wait, replace: replace || wait.replace }, summaries[i]());
    }
  }

  async check() {
    const { plain, lectern } = this;
    const expected = TERMS.flatMap((term) => {
      const version = plain.published(term);
      return rowsOf(version).map((row) => {
        const status = statusOf(row, version);
        return { term, teacher: row.teacher, status, rating: (status === 'scored' && row.overall) || null };
      });
    });
    const scores = await lectern.scores();
    expect(scores.map(({ term, teacher, status, rating }) => ({ term, teacher, status, rating }))).toEqual(expected);
    expect(scores).toEqual(TERMS.flatMap((term) => plain.published(term)?.scores ?? []));
    const { teacher } = this.pick(scores) ?? { teacher: 'nobody' };
    const record = (await lectern.record(teacher)).flatMap((rows) => rows.scores);
    expect(record).toEqual(scores.filter((score) => score.teacher === teacher));
    const { terms, waiting, held } = await lectern.status();
    expect({
      terms: terms.map(({ term, state, run }) => [term, state, run]),
      waiting: waiting.map(({ file, why }) => [file, why]),
      held: held.flatMap((run) => run.terms),
    }).toEqual({
      terms: TERMS.filter((term) => plain.terms.has(term)).map((term) => [
        term,
        plain.terms.get(term).state,
        plain.published(term)?.run ?? null,
      ]),
      waiting: plain.waiting.map(({ term, file, why }) => [`${term}/${file.name}`, why]),
      held: TERMS.filter((term) => plain.terms.has(term) && !plain.terms.get(term).version.scores),
    });
  }
}
