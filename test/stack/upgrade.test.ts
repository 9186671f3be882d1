/** released/ has the default template of each release, as that release synthesized it. They never change. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fullDiff } from '@aws-cdk/cloudformation-diff';
import { describe, expect, it } from 'vitest';
import { config } from '../../lectern.config.ts';
import { synthesize } from '../support/template.ts';

const RELEASED = join(import.meta.dirname, 'released');
const STATEFUL = ['AWS::S3::Bucket', 'AWS::DynamoDB::Table', 'AWS::SQS::Queue'];
const today = synthesize(config).template.toJSON();

describe.each(readdirSync(RELEASED))('an update from %s', (file) => {
  const released = JSON.parse(readFileSync(join(RELEASED, file), 'utf8'));
  const stateful = Object.keys(released.Resources).filter((id) => STATEFUL.includes(released.Resources[id].Type));
  const lostIn = (template) => {
    const { changes } = fullDiff(released, structuredClone(template)).resources;
    return stateful.filter((id) => !['NO_CHANGE', 'WILL_UPDATE'].includes(changes[id]?.changeImpact ?? 'NO_CHANGE'));
  };

  it('replaces and removes no bucket, table or queue', () => {
    expect(stateful).toHaveLength(5);
    expect(lostIn(today)).toEqual([]);
  });

  it('would be caught if it did', () => {
    const changed = structuredClone(today);
    const [bucket, queue] = [/Drops/, /IntakeQueue/].map((name) => stateful.find((id) => name.test(id)));
    changed.Resources[bucket].Properties.BucketName = 'renamed';
    changed.Resources[queue].Properties.FifoQueue = true;
    expect(lostIn(changed)).toEqual([bucket, queue]);
  });
});
