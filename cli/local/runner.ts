import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SETTINGS } from '../../functions/lib/settings.ts';
import type { OnStep } from '../../shared/app/operations/deployment.ts';
import type { RunRequest } from '../../shared/domain/run/run.ts';
import { PARTIAL_FOLDER } from '../../shared/store/backends/directory-objects.ts';
import { WORK } from '../../shared/store/keys.ts';
import type { Invoke } from './execute.ts';
import { Pool } from './pool.ts';
import { remove, type StateFolder } from './state-folder.ts';
import { readWorkflow } from './workflow.ts';

/** Runs the workflow on this machine's cores. Its caller holds the state's lock during `recover` and `run`. */
export class Runner {
  readonly #folder: StateFolder;
  readonly #workers: number;
  readonly #pool: Pool;
  readonly #workflow = readWorkflow();
  readonly #invoke: Invoke = (name, event) => {
    const { drops, artifacts, table } = this.#folder;
    const environment = { [SETTINGS.drops]: drops, [SETTINGS.artifacts]: artifacts, [SETTINGS.table]: table };
    return this.#pool.call({ name, event, environment, seconds: this.#workflow.timeoutSeconds[name] });
  };

  constructor(folder: StateFolder, workers: number) {
    this.#folder = folder;
    this.#workers = workers;
    this.#pool = new Pool(folder.log);
  }

  /** Records as failed a run whose process was killed. */
  async recover(): Promise<void> {
    const { running, drops, artifacts } = this.#folder;
    if (existsSync(running)) {
      const request: RunRequest = JSON.parse(readFileSync(running, 'utf8'));
      const { stoppedEvent } = await import('./execute.ts');
      await this.#invoke('record-failure', stoppedEvent(request, 'ABORTED'));
      this.#cleanUpAfter(request);
    }
    for (const bucket of [drops, artifacts]) remove(join(bucket, PARTIAL_FOLDER));
  }

  async run(request: RunRequest, onStep: OnStep): Promise<void> {
    const { running } = this.#folder;
    writeFileSync(`${running}.new`, JSON.stringify(request));
    renameSync(`${running}.new`, running);
    this.#pool.preload(0, ['normalize']);
    const { execute } = await import('./execute.ts');
    if (this.#workers > 1) this.#pool.preload(1, ['run-trials', 'score']);
    const engine = { definition: this.#workflow.definition, invoke: this.#invoke, workers: this.#workers };
    await execute(engine, request, onStep);
    this.#cleanUpAfter(request);
  }

  #cleanUpAfter({ programme, run }: RunRequest): void {
    remove(join(this.#folder.artifacts, WORK, programme, run));
    remove(this.#folder.running);
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}
