import { defineConfig } from 'vitest/config';

const project = (name: string, folders: string[], testTimeout: number) => ({
  test: {
    name,
    include: folders.map((folder) => `test/${folder}/**/*.test.ts`),
    setupFiles: ['test/support/offline.ts'],
    execArgv: ['--disable-warning=ExperimentalWarning'],
    testTimeout,
    hookTimeout: testTimeout,
  },
});

export default defineConfig({
  test: {
    projects: [
      project('default', ['unit', 'stack', 'end-to-end', 'portal'], 180_000),
      project('reference', ['reference'], 900_000),
      project('browser', ['browser'], 300_000),
      project('moto', ['engines/moto'], 600_000),
      project('localstack', ['engines/localstack'], 1_200_000),
      project('package', ['package'], 900_000),
    ],
  },
});
