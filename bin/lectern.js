#!/usr/bin/env node
import module from 'node:module';

// An older Node would fail only in the middle of a command.
if (Number.parseInt(process.versions.node, 10) < 26) {
  process.stderr.write(`Lectern needs Node 26 or later, and this is ${process.version}.\n`);
  process.exit(1);
}

module.enableCompileCache();
await import('../dist/cli/main.js');
