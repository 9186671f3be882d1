/**
 * Random decisions against a plain model of what must be published. For a long run:
 * LECTERN_HISTORY_SEEDS=1-100 npx vitest run random-history
 */
import { describe, expect, it } from 'vitest';
import { office } from '../../support/decisions.ts';
import { rowsOf } from '../../support/plain-history.ts';
import { Simulation, TERMS } from './simulation.ts';

const [FIRST_SEED, LAST_SEED = FIRST_SEED] = (process.env.LECTERN_HISTORY_SEEDS ?? '1-3').split('-').map(Number);
const STEPS = Number(process.env.LECTERN_HISTORY_STEPS ?? 100);

const half = (rows) => rows.slice(0, Math.max(4, rows.length / 2));

/** Each decision, with how often it is drawn. All but the first need a term to act on. */
const DECISIONS = {
  send: [5, (sim) => sim.submit({ term: sim.pick(TERMS), file: sim.newFile() })],
  hold: [
    2,
    (sim) =>
      sim.submit({
        term: sim.pick(TERMS),
        file: sim.newFile({ signal: sim.pick([0, -1]), rated: true, name: 'a.csv' }),
      }),
  ],
  correct: [3, (sim) => sim.resend((rows) => rows.with(0, { ...rows[0], clarity: 1 + sim.below(400) / 100 }))],
  repeat: [1, (sim) => sim.resend((rows) => rows)],
  cut: [2, (sim) => sim.resend(half)],
  replace: [1, (sim) => sim.resend(half, { replace: true })],
  programme: [1, (sim) => sim.resend((rows) => rows, { minResponses: sim.pick([5, 10]) })],
  retrain: [
    1,
    async (sim) => {
      const term = sim.anyTerm();
      if (sim.plain.terms.get(term).state === 'open') await sim.submit({ term, retrain: true });
    },
  ],
  accept: [
    1,
    async (sim) => {
      const waits = sim.plain.waiting.filter(({ why }) => why === 'withdraws');
      if (waits.length === 0) return expect(sim.lectern.accept()).rejects.toThrow(/wait/);
      await sim.runWaits(waits, await sim.lectern.accept({}, { later: true }), true);
    },
  ],
  close: [
    2,
    async (sim) => {
      const name = sim.anyTerm();
      const term = sim.plain.terms.get(name);
      if (sim.plain.minResponses === null) return;
      if (term.state === 'closed') return expect((await sim.lectern.close(name)).status).toBe('superseded');
      const { status } = await sim.expectRun({ term: name }, sim.lectern.close(name));
      Object.assign(term, status === 'held' ? { state: 'closing' } : { state: 'closed', wasClosed: true });
    },
  ],
  reopen: [
    4,
    async (sim) => {
      const name = sim.anyTerm();
      sim.plain.terms.get(name).state = 'open';
      const waits = sim.plain.waiting.filter(({ term, why }) => term === name && why === 'closed');
      if (sim.plain.minResponses === null && waits.length > 0) {
        sim.plain.waiting = [];
        await sim.lectern.decline();
        waits.length = 0;
      }
      await sim.runWaits(waits, await sim.lectern.reopen(name, {}, { later: true }));
    },
  ],
  rollback: [
    4,
    (sim) => {
      const term = sim.below(2) ? sim.anyTerm() : undefined;
      const undone = sim.plain.latestChange(term);
      return sim.undo({ term }, undone?.term, undone?.parent);
    },
  ],
  restore: [
    1,
    async (sim) => {
      const version = sim.pick(sim.plain.versions.filter(({ scores }) => scores));
      if (version) await sim.undo({ run: version.run }, version.term, version);
    },
  ],
  withdraw: [
    1,
    (sim) => {
      const term = sim.anyTerm();
      return sim.undo({ term, withdraw: true }, term, null, { keepsProgramme: true });
    },
  ],
  exclude: [
    2,
    async (sim) => {
      const name = sim.anyTerm();
      const { version, state } = sim.plain.terms.get(name);
      const { teacher } = sim.pick(rowsOf(version));
      const running = () => sim.lectern.exclude({ term: name, teacher });
      if (!version.scores || version.excluded.includes(teacher))
        await expect(running()).rejects.toThrow(/unpublished|already/);
      else if (state !== 'closing' && sim.plain.minResponses !== null)
        await sim.expectRun({ term: name, exclude: teacher }, running());
    },
  ],
  erase: [
    0.3,
    async (sim) => {
      const { teacher } = sim.pick(rowsOf(sim.plain.terms.get(sim.anyTerm()).version));
      await sim.lectern.erase(teacher);
      sim.plain.erase(teacher);
    },
  ],
};

const DRAWS = Object.entries(DECISIONS).flatMap(([name, [weight]]) => Array(Math.round(10 * weight)).fill(name));
const SEEDS = Array.from({ length: LAST_SEED - FIRST_SEED + 1 }, (_, i) => FIRST_SEED + i);

describe(`${STEPS} random decisions`, () => {
  it.each(SEEDS)('publish what a plain model says, with seed %i', async (seed) => {
    const sim = new Simulation(await office(), seed);
    for (let step = 0; step < STEPS; step++) {
      const name = sim.plain.terms.size === 0 ? 'send' : sim.pick(DRAWS);
      sim.trail.push(name);
      try {
        await DECISIONS[name][1](sim);
        await sim.check();
      } catch (error) {
        error.message = `After ${sim.trail.join(', ')}: ${error.message}`;
        throw error;
      }
    }
  });
});
