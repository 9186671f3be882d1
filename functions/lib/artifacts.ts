import { Artifacts } from '../../shared/store/artifacts.ts';
import { openObjects } from '../../shared/store/backends/open-objects.ts';
import { fromSetting } from './settings.ts';

export const openArtifacts = fromSetting('artifacts', async (location) => new Artifacts(await openObjects(location)));
