import { isBuiltin } from 'node:module';
import type { Plugin } from 'esbuild';

/**
 * Importing one of Node's own modules evaluates all its lazy exports: `node:http` alone then loads a WebSocket client.
 * This requires them instead, and drops those that tree shaking has left unused.
 */
export const requiredBuiltins: Plugin = {
  name: 'required-builtins',
  setup(esbuild) {
    esbuild.onResolve({ filter: /^[a-z]/ }, ({ path, kind }) =>
      kind !== 'require-call' && isBuiltin(path)
        ? { path: path.replace('node:', ''), namespace: 'builtin', sideEffects: false }
        : undefined,
    );
    esbuild.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = require('node:${path}');`,
    }));
  },
};
