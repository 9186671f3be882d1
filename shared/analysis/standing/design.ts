/** A mixed model's data, packed so that each teacher's sections form one small block. */

export interface Observation {
  teacher: string;
  /** The position of its term in time. */
  time: number;
  score: number;
  /** Infinity where no students were sampled. */
  responses: number;
  /** The values of the fixed effects, beginning with the intercept's 1. */
  fixed: number[];
  /** The positions of its department and its term among the random effects of their kind, or -1 for none. */
  department: number;
  term: number;
}

export interface EffectCounts {
  fixed: number;
  departments: number;
  terms: number;
}

/**
 * One teacher. Their own columns are the score, the fixed effects, their departments, and then one for each of their
 * terms, so that a term's row has zeros in the columns of all later terms.
 */
export interface Block {
  /** Where each of their columns stands in the whole model, in ascending order. */
  columns: number[];
  /** How many columns come before those of the terms. */
  width: number;
  terms: { gap: number; sections: number; hasEffect: boolean }[];
  /** Where their first section starts in `values`. A section takes 1 / responses, and then `width` values. */
  offset: number;
}

/** The whole model's columns are the score, the fixed effects, the departments and the terms. */
export interface Design extends EffectCounts {
  sections: number;
  blocks: Block[];
  values: Float64Array;
}

export const columnCount = ({ fixed, departments, terms }: EffectCounts) => 1 + fixed + departments + terms;

/** The observations are in time order. */
export function designOf(observations: Observation[], counts: EffectCounts): Design {
  const values: number[] = [];
  const leading = Array.from({ length: 1 + counts.fixed }, (_, column) => column);
  const blocks = Array.from(Map.groupBy(observations, ({ teacher }) => teacher).values(), (own): Block => {
    const departments: number[] = [];
    for (const { department } of own)
      if (department >= 0 && !departments.includes(department)) departments.push(department);
    departments.sort((a, b) => a - b);
    const columns = [...leading, ...departments.map((department) => leading.length + department)];
    const block: Block = { columns, width: columns.length, terms: [], offset: values.length };
    own.forEach(({ time, term, score, responses, fixed, department }, i) => {
      if (i > 0 && time === own[i - 1].time) block.terms[block.terms.length - 1].sections++;
      else {
        block.terms.push({ gap: i > 0 ? time - own[i - 1].time : 1, sections: 1, hasEffect: term >= 0 });
        if (term >= 0) columns.push(leading.length + counts.departments + term);
      }
      values.push(1 / responses, score, ...fixed);
      for (const other of departments) values.push(other === department ? 1 : 0);
    });
    return block;
  });
  return { ...counts, sections: observations.length, blocks, values: new Float64Array(values) };
}

/** Every n-th teacher, so that about this many sections are left. */
export function sampleOf(design: Design, sections: number): Design {
  const every = Math.ceil(design.sections / sections);
  const blocks = design.blocks.filter((_, i) => i % every === 0);
  const left = blocks.reduce((total, { terms }) => terms.reduce((sum, term) => sum + term.sections, total), 0);
  return { ...design, blocks, sections: left };
}
