import { openObjects } from '../../shared/store/backends/open-objects.ts';
import { openTable as openTableAt } from '../../shared/store/backends/open-table.ts';
import type { Store } from '../../shared/store/store.ts';
import { openArtifacts } from './artifacts.ts';
import { fromSetting } from './settings.ts';

const openDrops = fromSetting('drops', openObjects);
export const openTable = fromSetting('table', openTableAt);

export async function openStore(): Promise<Store> {
  return { drops: await openDrops(), artifacts: await openArtifacts(), table: await openTable() };
}
