import type { StoredSummary } from '../../shared/app/queries/summary.ts';
import { optionalSetting } from './settings.ts';

/** Tells downstream systems of a published run. A laptop has no event bus. */
export async function announceIfPublished({ programme, run, terms, status }: StoredSummary): Promise<void> {
  const bus = optionalSetting('eventBus');
  if (!bus || status !== 'published') return;
  const { announce } = await import('../../shared/app/operations/announce.ts');
  await announce(bus, { programme, run, terms });
}
