import { describeEngine } from '../../support/engine-suite.ts';
import { deployedEngine } from '../deployed.ts';
import { STACK, startStack } from './stack.ts';

describeEngine('moto', async () => {
  const { polling, stop } = await startStack();
  const engine = await deployedEngine(STACK);
  return { ...engine, upload: (...file) => Promise.race([engine.upload(...file), polling]), stop };
});
