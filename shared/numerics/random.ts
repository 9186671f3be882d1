import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** A repeatable stream of random numbers. Streams with different labels are independent. */
export class Random {
  readonly #generator;

  constructor(seed: number, label = '') {
    let hash = Math.imul(seed ^ 0x811c9dc5, 0x9e3779b1);
    for (let i = 0; i < label.length; i++) hash = Math.imul(hash ^ label.charCodeAt(i), 0x01000193);
    this.#generator = xoroshiro128plus(hash);
    // Neighbouring seeds start alike; a few steps pull them apart.
    for (let i = 0; i < 8; i++) this.#generator.next();
  }

  /** In [0, 1). */
  uniform(): number {
    return uniformFloat64(this.#generator);
  }

  /** A whole number in [0, count). */
  below(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  /** Standard normal, by Box and Muller. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** Shuffles in place. */
  shuffle<List extends { length: number; [index: number]: unknown }>(list: List): List {
    for (let i = list.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      const swapped = list[i];
      list[i] = list[j];
      list[j] = swapped;
    }
    return list;
  }
}
