import { byLevel, LEVELS, type WordedRules } from '../../analysis/explain/rule-words.ts';
import type { Findings } from '../../analysis/findings/findings.ts';
import { type Curve, curvePoint, gradeColour } from '../common/chart-data.ts';
import { fixed, listed, methodName, percent, sentence } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { bullets, chart, folded, legend } from '../common/parts.ts';

type Rule = WordedRules['rules'][number];

const INPUTS_NAMED = 3;

const colourOf = (level: string) => gradeColour(LEVELS.length - 1 - LEVELS.indexOf(level), LEVELS.length);

function ruleText({ model, digits }: Findings, { premises, score, grade }: Rule): Content {
  const conditions = byLevel(premises).map(({ inputs, level }, k, all) => {
    const rest = k === all.length - 1 && inputs.length > INPUTS_NAMED;
    const subject = rest ? `${k > 0 ? 'the other' : 'all'} ${inputs.length} inputs` : listed(inputs, INPUTS_NAMED);
    return html`${k > 0 && ' and '}${subject} ${inputs.length > 1 ? 'are' : 'is'} <b>${level}</b>,`;
  });
  const outcome = model.rating.kind === 'number' ? html`<b>${fixed(score, digits)}</b>` : html`<b>${grade}</b>`;
  return html`If ${conditions} the rule pulls the result towards ${outcome}.`;
}

function membershipChart({ rules, inputsDrawn: inputs }: WordedRules): Content {
  const curves = inputs.map(
    (input): Curve => ({
      title: rules[0].premises[input].input,
      lines: rules.map(({ premises }) => {
        const { from, to, samples } = premises[input];
        const points = samples.map((y, k) => curvePoint(from + ((to - from) * k) / (samples.length - 1), y));
        return { colour: colourOf(premises[input].level), points };
      }),
    }),
  );
  const drawn = rules.flatMap(({ premises }) => inputs.map((input) => premises[input].level));
  const key = legend(LEVELS.filter((level) => drawn.includes(level)).map((level) => [level, colourOf(level)]));
  return chart(
    'curves',
    { measure: 'Membership', domain: { min: 0, max: 1 }, curves },
    {
      title: 'Membership curves.',
      note: 'What the words mean, for the inputs on which these rules differ most: 1 is a perfect fit.',
      key,
    },
  );
}

export function rulesPart(findings: Findings, worded: WordedRules): Content {
  const { family, weight, rules, strength } = worded;
  const factors = rules[0].premises.flatMap(({ input, leading }) =>
    leading ? sentence(`${input} is mainly ${listed(leading)}`) : [],
  );
  const role =
    weight > 0
      ? `The method makes up ${percent(weight)} of the model.`
      : 'The method was not chosen and gave no scores; it only illustrates the pattern.';
  return html`<h3>The pattern as rules</h3>
<p>One of the methods (${methodName(family)}) works by rules, and these are its strongest, with ${percent(strength)} of the weight between them. ${role} “Low” and “high” are relative to the other evaluations.</p>
<ol>${rules.map((rule) => html`<li>${ruleText(findings, rule)}</li>`)}</ol>
${factors.length > 0 && folded('What each of these factors stands for', bullets(factors))}
${membershipChart(worded)}`;
}
