/** What a programme must publish after any sequence of decisions, written as plainly as possible and without Lectern's code. */

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Each teacher's row, from the newest file that has one. */
export function rowsOf(version) {
  const rows = new Map(version?.files.flatMap((file) => file.rows.map((row) => [row.teacher, row])));
  return [...rows.values()].sort((a, b) => (a.teacher < b.teacher ? -1 : 1));
}

export function statusOf(row, { excluded, minResponses }) {
  if (excluded.includes(row.teacher)) return 'excluded: Wrong class list';
  return row.responses < minResponses ? `fewer than ${minResponses} responses` : 'scored';
}

/** A version is a term's files, exclusions and least number of responses after one decision. Its parent came before. */
export class PlainHistory {
  terms = new Map();
  versions = [];
  waiting = [];
  /** The programme file in force, which is known by its `minResponses`. */
  minResponses = null;
  /** Counts the decisions that may have changed some term's ratings. */
  ratingEvents = 0;
  #clock = 0;

  lineage(version) {
    return version ? [version, ...this.lineage(version.parent)] : [];
  }

  /** The latest version that was not held. */
  published(name) {
    return this.lineage(this.terms.get(name)?.version).find(({ scores }) => scores);
  }

  /** Why a file must wait, if it must. */
  whyWait({ term: name, file, replace }) {
    const term = this.terms.get(name);
    if (term && term.state !== 'open') return 'closed';
    const old = term?.version.files.find((other) => other.name === file.name);
    const kept = [...(term?.version.files.filter((other) => other !== old) ?? []), file].flatMap(({ rows }) => rows);
    const lost = old?.rows.filter(({ teacher }) => !kept.some((row) => row.teacher === teacher)).length ?? 0;
    const rated = old?.rows.filter(({ overall }) => overall) ?? [];
    const unrated = rated.filter(({ teacher }) => file.rows.some((row) => row.teacher === teacher && !row.overall));
    const isMany = (count, all) => count > 2 && count > all.length / 10;
    return !replace && (isMany(lost, old?.rows) || isMany(unrated.length, rated)) ? 'withdraws' : null;
  }

  endWait({ term, file }) {
    this.waiting = this.waiting.filter((other) => other.term !== term || other.file.name !== file.name);
  }

  wait(order, why) {
    this.endWait(order);
    const minResponses = order.minResponses === this.minResponses ? undefined : order.minResponses;
    this.waiting.push({ ...order, minResponses, why });
  }

  /** Adds the version that a run makes. The caller adds `run`, `scores` and `model` when the run has ended. */
  decide({ term: name, file, exclude, retrain, minResponses = this.minResponses }) {
    const term = this.terms.get(name) ?? { state: 'open', wasClosed: false, version: null };
    const parent = term.version;
    const isNewProgramme = minResponses !== this.minResponses;
    const keepsOwn = parent && (exclude || (term.wasClosed && !retrain && !isNewProgramme));
    const old = parent?.files.find((other) => other.name === file?.name);
    const version = {
      term: name,
      parent,
      files: [...(parent?.files.filter((other) => other !== old) ?? []), ...(file ? [structuredClone(file)] : [])],
      excluded: [...(parent?.excluded ?? []), ...(exclude ? [exclude] : [])],
      minResponses: keepsOwn ? parent.minResponses : minResponses,
      programmeBefore: isNewProgramme ? this.minResponses : undefined,
      made: ++this.#clock,
      since: this.#clock,
    };
    const hasNewData =
      Boolean(exclude) || version.minResponses !== parent?.minResponses || !same(rowsOf(version), rowsOf(parent));
    version.dataFrom = hasNewData ? version.made : parent.dataFrom;
    version.changed = hasNewData || (file !== undefined && !same(file, old));
    if (file) this.endWait({ term: name, file });
    this.minResponses = minResponses;
    this.versions.push(version);
    this.terms.set(name, Object.assign(term, { version }));
    return version;
  }

  #counting() {
    return [...this.terms.values()].flatMap(({ version }) => this.lineage(version));
  }

  /** The version that a plain rollback undoes. */
  latestChange(name) {
    return this.#counting()
      .filter((version) => version.changed && (name ?? version.term) === version.term)
      .sort((a, b) => a.since - b.since || a.made - b.made)
      .at(-1);
  }

  /** Makes `version` count for a term, or nothing if it is null. */
  returnTo(name, version, { keepsProgramme = false } = {}) {
    const before = this.#counting();
    const term = this.terms.get(name) ?? { state: 'open', wasClosed: false };
    if (version) this.terms.set(name, Object.assign(term, { version }));
    else this.terms.delete(name);
    const after = this.#counting();
    const bringsProgramme = (one) => one.programmeBefore !== undefined;
    const returned = after.filter((one) => !before.includes(one));
    const undone = before.filter((one) => !after.includes(one));
    this.#clock++;
    for (const one of returned) one.since = this.#clock;
    if (keepsProgramme) return;
    if (returned.some(bringsProgramme)) this.minResponses = returned.find(bringsProgramme).minResponses;
    else {
      for (const one of undone.filter(bringsProgramme)) {
        const isInUse = after.some(
          (other) => other.changed && other.made > one.made && other.minResponses === one.minResponses,
        );
        if (one.minResponses === this.minResponses && !isInUse) this.minResponses = one.programmeBefore;
      }
    }
  }

  erase(teacher) {
    const others = (rows) => rows.filter((row) => row.teacher !== teacher);
    for (const version of this.versions) {
      for (const file of version.files) file.rows = others(file.rows);
      version.excluded = version.excluded.filter((other) => other !== teacher);
      version.scores &&= others(version.scores);
    }
    for (const { file } of this.waiting) file.rows = others(file.rows);
  }
}
