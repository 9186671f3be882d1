import { CfnOutput, Stack } from 'aws-cdk-lib';
import { EventBus } from 'aws-cdk-lib/aws-events';
import { RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { ADDRESSES_OUTPUT, type Addresses } from '../shared/store/addresses.ts';
import { Intake } from './intake.ts';
import { loadProgrammes } from './lib/programmes.ts';
import { Monitoring } from './monitoring.ts';
import { Policies } from './policies.ts';
import { Portal } from './portal.ts';
import type { LecternProps } from './props.ts';
import { Schedule } from './schedule.ts';
import { Sftp } from './sftp.ts';
import { Storage } from './storage.ts';
import { Workflow } from './workflow.ts';

/** The default is the most that many new accounts may ask for. */
const MEMORY_MB = { least: 512, default: 3008, most: 10_240 };

/** The whole pipeline. A stack holds one. */
export class Lectern extends Construct {
  readonly storage: Storage;
  readonly workflow: Workflow;
  readonly monitoring: Monitoring;
  readonly policies: Policies;
  readonly portal?: Portal;

  constructor(scope: Construct, id: string, props: LecternProps = {}) {
    super(scope, id);
    const { concurrency = 8, dropRetentionDays = 365, logRetention = RetentionDays.THREE_MONTHS } = props;
    const { alertEmails = [], sftpUsers = [], portal, memoryMb = MEMORY_MB.default } = props;
    if (!Number.isInteger(memoryMb) || memoryMb < MEMORY_MB.least || memoryMb > MEMORY_MB.most) {
      throw new Error(`memoryMb must be a whole number from ${MEMORY_MB.least} to ${MEMORY_MB.most}, not ${memoryMb}.`);
    }
    const programmes = loadProgrammes(props.programmes ?? []);
    const eventBus = EventBus.fromEventBusName(this, 'EventBus', 'default');

    const storage = new Storage(this, 'Storage', { dropRetentionDays });
    const handlers = { storage, programmes, memoryMb, logRetention };
    const workflow = new Workflow(this, 'Workflow', { ...handlers, eventBus, concurrency });
    const { stateMachine } = workflow;
    const intake = new Intake(this, 'Intake', { ...handlers, stateMachine });
    new Schedule(this, 'Schedule', { programmes, intake });
    this.storage = storage;
    this.workflow = workflow;
    this.portal = portal && new Portal(this, 'Portal', { ...handlers, portal, stateMachine, eventBus });
    const portalApi = this.portal?.api;
    this.monitoring = new Monitoring(this, 'Monitoring', { ...handlers, intake, workflow, portalApi, alertEmails });
    this.policies = new Policies(this, 'Policies', { storage, stateMachine, eventBus, programmes });
    if (sftpUsers.length > 0) new Sftp(this, 'Sftp', { ...handlers, policies: this.policies, intake, sftpUsers });

    const addresses: Addresses = {
      drops: storage.dropsUrl,
      artifacts: storage.artifactsUrl,
      table: storage.table.tableName,
      stateMachine: stateMachine.stateMachineArn,
      eventBus: eventBus.eventBusName,
    };
    new CfnOutput(this, 'Addresses', { description: ADDRESSES_OUTPUT, value: Stack.of(this).toJsonString(addresses) });
  }
}
