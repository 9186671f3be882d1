import { DirectoryObjects } from '../../shared/store/backends/directory-objects.ts';
import { workspace } from '../support/cli.ts';
import { describeEngine } from '../support/engine-suite.ts';
import { localContents } from '../support/local-contents.ts';

describeEngine('the embedded runner', async () => {
  const registrar = workspace();
  const state = registrar.path('.lectern');
  return {
    target: ['--state', state],
    async upload(term, name, content) {
      await registrar.lectern('run', registrar.write(name, content), '--term', term);
      return String(await new DirectoryObjects(`${state}/drops`).get(`receipts/default/${term}/${name}.txt`));
    },
    contents: () => localContents(state),
    stop() {},
  };
});
