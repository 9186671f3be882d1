import { describe, expect, it } from 'vitest';
import { PAPER_BANDS } from '../../../../shared/domain/programme/scoring.ts';
import { Random } from '../../../../shared/numerics/random.ts';
import { mean, variance } from '../../../../shared/numerics/stats.ts';
import { offlinePage } from '../../../../shared/views/common/sheet.ts';
import { teacherPage } from '../../../../shared/views/teacher/page.ts';
import { LEFTOVERS, published, textOf } from '../../../support/pages.ts';
import { generatedDataset, inWords, resultsOf, unrated } from '../../../support/results.ts';

const TERM = '2026-Fall';
const STUDENTS = { ratedBy: 'students' };

const run = (shape = {}, settings = {}) => resultsOf(generatedDataset(shape), { models: ['linear'], ...settings });
const read = (teacher, ...runs) => textOf(published(...runs).page(teacher));
/** As `adjust`: gives T0001's sections these fields, in turn. */
const first =
  (...sections) =>
  (evaluation, teacher) =>
    teacher === 0 && Object.assign(evaluation, sections[evaluation.section.slice(1) - 1]);

describe('the top of a teacher’s page', () => {
  it('has what the students said, the standing with its interval, and what is expected', () => {
    const office = published(run({ adjust: first({ rating: 3.5, responses: 18 }) }, STUDENTS));
    const { standing, low, high, expected } = office.standings[0];
    const text = textOf(office.page('T0001'));
    expect(text).toMatch(
      /Your students’ rating this term 3\.50 on a scale of 1 to 5 90% interval [.\d]+ to [.\d]+ From 18 responses \(40% of those enrolled\)/,
    );
    expect(text).toContain(`Your standing ${standing.toFixed(2)} 90% interval ${low.toFixed(2)} to ${high.toFixed(2)}`);
    expect(text).toContain(`Expected in similar classes ${expected.toFixed(2)}`);
  });

  it('has what the panel said, and the score beside it', () => {
    const results = run({ adjust: first({ rating: 3.5 }) });
    expect(read('T0001', results)).toContain(
      `The panel’s rating this term 3.50 on a scale of 1 to 5 Your score, from your indicators, is ${results.scores[0].score.toFixed(2)}`,
    );
  });

  it('weighs sections of 568, 55 and 9 responses by them, and gives the smallest the widest interval', () => {
    const sections = [
      [568, 3],
      [55, 4],
      [9, 4.5],
    ].map(([responses, rating]) => ({ responses, rating, enrolled: 600 }));
    const text = read('T0001', run({ sections: 3, adjust: first(...sections) }, STUDENTS));
    // (568 × 3 + 55 × 4 + 9 × 4.5) / 632; the plain mean is 3.83.
    expect(text).toContain('this term 3.11 on a scale');
    const widths = [...text.matchAll(/of 600 \(\d+%\) [.\d]+ ([.\d]+) to ([.\d]+)/g)].map(
      ([, low, high]) => high - low,
    );
    expect(widths).toHaveLength(3);
    expect(widths).toEqual(widths.toSorted());
  });

  it.each([
    ['rated', (rating) => rating, 'Mixed Rated excellent in 1 section, good in 1 and poor in 1'],
    ['graded', () => null, 'Your grade this term Mixed excellent in 1 section, good in 1 and poor in 1'],
  ])('says that sections %s poor, good and excellent are mixed', (_, ratingOf, sentence) => {
    const sections = Object.entries({ poor: 3.2, good: 3.95, excellent: 4.8 }).map(([word, value]) => ({
      rating: ratingOf(word),
      values: Array(6).fill(value),
    }));
    const adjust = (evaluation, teacher) => {
      inWords(evaluation);
      first(...sections)(evaluation, teacher);
    };
    expect(read('T0001', run({ sections: 3, adjust }))).toContain(sentence);
  });

  it('claims a change for at most one teacher in ten when two terms are draws from the same classes', () => {
    const random = new Random(1, 'draws');
    const levels = Array.from({ length: 300 }, () => 3.6 + 0.45 * random.normal());
    const adjust = (evaluation, teacher) => {
      const answers = Array.from({ length: evaluation.responses }, () =>
        Math.min(5, Math.max(1, Math.round(levels[teacher] + random.normal()))),
      );
      Object.assign(evaluation, { rating: null, values: [mean(answers)], spread: [Math.sqrt(variance(answers))] });
    };
    const office = published(run({ teachers: 300, terms: ['2025', '2026'], indicators: ['overall'], adjust }));
    const pages = office.teachers.map((teacher) => textOf(office.page(teacher)));
    expect(pages.filter((text) => /clearly (higher|lower)/.test(text)).length).toBeLessThanOrEqual(30);
    expect(pages.filter((text) => text.includes('no clear change')).length).toBeGreaterThanOrEqual(270);
  });
});

describe('a teacher’s questions', () => {
  const strongAndWeak = first({ values: [3, 4.9, 4, 4, 4, 4], responses: 40 });

  it('stand under their labels, against the department’s rounded average, with strengths and advice', () => {
    const dataset = generatedDataset({ adjust: strongAndWeak });
    dataset.indicators[0].label = 'Explains well';
    const average = mean(
      dataset.evaluations.flatMap(({ department, values }) => (department === 'Biology' ? values[0] : [])),
    ).toFixed(1);
    const text = read('T0001', resultsOf(dataset, { models: ['linear'] }));
    expect(text).toMatch(
      new RegExp(
        `Strengths feedback: 4.90, against an average of [.\\d]+ Worth a look Explains well: 3.00, against an average of ${average} Better`,
      ),
    );
    expect(text).toContain(`Explains well 3.00 ${average} `);
    expect(text).not.toContain('clarity');
  });

  it('show how many students gave each answer, unless very few answered', () => {
    const counts = [[2, 1, 4, 6, 5, 13], [1, 1, 5, 1], null, null, null, null];
    const text = read('T0001', run({ adjust: first({ counts, values: [4.55, 3, 4, 4, 4, 4] }) }));
    expect(text).toMatch(/clarity 4\.55 [.\d]+ 0 1 0 6 13 feedback 3\.00 [.\d]+ engagement/);
  });

  it('get no advice on a count whose direction nobody declared', () => {
    const dataset = generatedDataset({
      adjust: (evaluation, teacher) =>
        Object.assign(evaluation, { rating: null, values: evaluation.values.with(5, teacher % 7) }),
    });
    dataset.indicators[5] = { name: 'violations', scale: null };
    const office = published(resultsOf(dataset));
    for (const teacher of office.teachers) expect(textOf(office.page(teacher))).not.toContain('violations:');
    expect(textOf(office.page('T0001'))).toMatch(/violations 0 [.\d]+/);
  });

  it.each([
    [false, 'Strengths feedback: 4.90'],
    [true, 'Strengths feedback (lower is better): 1.10'],
  ])('follow a declared reverse: %s, whatever the ratings say', (reverse, sentence) => {
    const adjust = (evaluation, teacher) => {
      if (!reverse) evaluation.values[1] = 6 - evaluation.values[1];
      if (teacher === 0) evaluation.values = [4, reverse ? 1.1 : 4.9, 4, 4, 4, 4];
    };
    const tree = { name: 'all', children: [{ name: 'clarity' }, { name: 'feedback', reverse }] };
    expect(read('T0001', run({ adjust }, { tree }))).toContain(sentence);
  });

  it('have no strength for a teacher who is behind on all of them', () => {
    const text = read('T0001', run({ adjust: first({ values: [1.43, 1.2, 1.1, 1.3, 1, 1.2], rating: 1.3 }) }));
    expect(text).toContain('Worth a look');
    expect(text).not.toMatch(/Strengths|stand best/);
  });

  it('are compared in each section’s own department, and in none where it has no score', () => {
    const adjust = (evaluation, teacher) => {
      if (evaluation.department === 'History') evaluation.values[0] -= 1;
      first(
        { department: 'Physics', withheld: 'fewer than 5 responses' },
        { department: 'History' },
        { department: 'Biology' },
      )(evaluation, teacher);
    };
    const text = read('T0001', run({ sections: 3, adjust }));
    const averageIn = (department) =>
      Number(new RegExp(`In ${department} .*? clarity [.\\d]+ ([.\\d]+)`).exec(text)[1]);
    expect([averageIn('History'), averageIn('Biology')]).toEqual([expect.closeTo(3, 0.3), expect.closeTo(4, 0.3)]);
    expect(text).not.toContain('In Physics');
  });
});

describe('a teacher’s sections', () => {
  const sections = [
    { withheld: 'excluded: a fire alarm', values: Array(6).fill(1.23), rating: 1.23 },
    { responses: 5 },
    { responses: 3 },
  ];
  const office = published(run({ sections: 3, adjust: first(...sections) }));

  it('give an exclusion’s reason and a caution, and nothing of the excluded answers', () => {
    const text = textOf(office.page('T0001'));
    expect(text).toContain('Excluded by the office: a fire alarm.');
    expect(text).toMatch(/S2 5 of 45 \(11%\).*Read with care: a response rate under 20%\./);
    expect(text).not.toContain('1.23');
  });

  it('have their released comments only if they are scored and have enough responses', () => {
    const comments = ['S1', 'S2', 'S3', 'S4'].map((section) => ({
      section,
      question: 'Anything else?',
      text: `About ${section}.`,
    }));
    expect(office.page('T0001', { comments }).match(/About S\d/g)).toEqual(['About S2']);
  });

  it('each have a slot, and the page has no script or style attribute', () => {
    const html = offlinePage(
      teacherPage(office.data('T0001'), { section: ({ teacher, term, section }) => `[${teacher} ${term} ${section}]` }),
    );
    expect(html.match(/\[T0001.*?\]/g)).toEqual(['S1', 'S2', 'S3'].map((section) => `[T0001 ${TERM} ${section}]`));
    expect(html).not.toMatch(/<script| style=/);
  });
});

describe('a teacher’s trend', () => {
  const earlier = (shape = {}) => run({ terms: ['2025-Fall'], ...shape });

  it('keeps a term whose score was withheld', () => {
    expect(read('T0001', earlier({ adjust: first({ withheld: 'fewer than 5 responses' }) }), run())).toMatch(
      /Over time .*2025-Fall .*No score: fewer than 5 responses\. 2026-Fall/,
    );
  });

  it('marks a changed questionnaire and a changed method, and not a renumbered question', () => {
    const asked = (...indicators) => ({ indicators });
    expect(read('T0001', earlier(asked('clarity', 'pace')), run(asked('clarity', 'humour')))).toContain(
      'The questionnaire changed: “humour” added; “pace” dropped.',
    );
    expect(read('T0001', earlier({ adjust: unrated }), run())).toContain('The way of scoring changed.');
    expect(read('T0001', earlier(asked('1. clarity', '2. pace')), run(asked('2. clarity', '1. pace')))).not.toContain(
      'changed',
    );
  });

  it('is not drawn if the order of the terms is unknown', () => {
    const text = textOf(published(earlier(), run()).page('T0001', { ordered: false }));
    expect(text).toContain('No trend is drawn');
    expect(text).not.toMatch(/2025-Fall|your earlier ones/);
  });
});

const categories = () => ({
  ...generatedDataset({ adjust: inWords }),
  rating: { kind: 'grade', grades: ['good', 'poor', 'excellent'], unordered: true },
});

it.each([
  ['no ratings', () => run({ adjust: unrated })],
  ['bands', () => run({ sections: 2 }, { bands: PAPER_BANDS })],
  ['fuzzy comprehensive evaluation', () => run({ terms: ['2024', '2025', '2026'] }, { method: 'fce' })],
  ['grade words', () => run({ adjust: inWords, sections: 2 })],
  ['categories', () => resultsOf(categories(), { models: ['linear'] })],
  ['two teachers in all', () => run({ teachers: 2, adjust: unrated })],
  [
    'no counts of responses',
    () => run({ adjust: (evaluation) => Object.assign(evaluation, { responses: null, section: '' }) }, STUDENTS),
  ],
  ['a teacher without a score', () => run({ adjust: first({ withheld: 'fewer than 5 responses' }) })],
  [
    'blanks',
    () => run({ adjust: (evaluation, teacher) => evaluation.values.fill(null, teacher % 6, (teacher % 6) + 1) }),
  ],
])('the page, the dossier and the pack read properly with %s', (_, make) => {
  const office = published(make());
  const pages = office.teachers.slice(0, 6).flatMap((teacher) => [office.page(teacher), office.dossier(teacher)]);
  for (const html of [...pages, office.pack('Biology')]) {
    expect(html).toMatch(/these figures/i);
    expect(html.slice(html.indexOf('<body'))).not.toMatch(LEFTOVERS);
  }
});
