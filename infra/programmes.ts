import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FileSystem } from 'aws-cdk-lib';
import { Code, LayerVersion } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import type { Programme } from '../shared/domain/programme/programme.ts';
import { readProgramme } from '../shared/intake/programme/read-programme.ts';
import { checkProgramme } from '../shared/learning/search/checks.ts';

const FOLDER = 'programmes';
/** Lambda unpacks layers under /opt. */
export const DEPLOYED_PROGRAMMES = `/opt/${FOLDER}`;

/** A bad programme file stops the synthesis, and so never reaches a run. */
export function loadProgrammes(paths: string[]): Programme[] {
  const programmes = new Map<string, Programme>();
  for (const path of paths) {
    const programme = readProgramme({ name: path, bytes: readFileSync(path) });
    checkProgramme(programme);
    if (programmes.has(programme.name)) throw new Error(`${path}: another programme is also named ${programme.name}.`);
    programmes.set(programme.name, programme);
  }
  return [...programmes.values()];
}

export function programmeLayer(scope: Construct, programmes: Programme[]): LayerVersion {
  const root = FileSystem.mkdtemp('lectern-');
  mkdirSync(join(root, FOLDER));
  for (const programme of programmes) {
    writeFileSync(join(root, FOLDER, `${programme.name}.json`), JSON.stringify(programme));
  }
  return new LayerVersion(scope, 'Programmes', {
    code: Code.fromAsset(root),
    description: "Lectern's programme files",
  });
}
