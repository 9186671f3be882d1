import { CfnOutput, Stack } from 'aws-cdk-lib';
import { Rule } from 'aws-cdk-lib/aws-events';
import { SqsQueue } from 'aws-cdk-lib/aws-events-targets';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { CfnServer, CfnUser } from 'aws-cdk-lib/aws-transfer';
import { Construct } from 'constructs';
import { INCOMING, RECEIPTS } from '../shared/store/keys.ts';
import type { HandlerProps } from './handler.ts';
import type { Intake } from './intake.ts';
import { vendedLogGroup } from './lib/log-group.ts';
import { explainWildcards } from './lib/wildcards.ts';
import type { Policies } from './policies.ts';
import type { SftpUser } from './props.ts';

/** With a longer one, the server's id is cut from the session's name, and `start` cannot tell an SFTP upload. */
const MAX_NAME_LENGTH = 40;

interface SftpProps extends HandlerProps {
  policies: Policies;
  intake: Intake;
  sftpUsers: SftpUser[];
}

/** What SFTP clients need beyond a registrar's rights. None of it lets them read a finished file. */
function clientStatements(drops: IBucket, programme: string): PolicyStatement[] {
  const under = (...patterns: string[]) => patterns.map((end) => drops.arnForObjects(`${INCOMING}${programme}/${end}`));
  return [
    // Opening a folder reads its marker. WinSCP uploads to NAME.filepart, and a rename is a copy and a delete.
    new PolicyStatement({ actions: ['s3:GetObject', 's3:GetObjectVersion'], resources: under('', '*/', '*.filepart') }),
    // A rename cannot overwrite, so WinSCP deletes the file that it corrects. The bucket keeps the old version.
    new PolicyStatement({ actions: ['s3:DeleteObject'], resources: under('*') }),
  ];
}

/** A server on which each user sees /incoming and /receipts of one programme, with a registrar's rights. */
export class Sftp extends Construct {
  constructor(scope: Construct, id: string, props: SftpProps) {
    super(scope, id);
    const { region, urlSuffix } = Stack.of(this);
    const server = new CfnServer(this, 'Server', {
      protocols: ['SFTP'],
      identityProviderType: 'SERVICE_MANAGED',
      securityPolicyName: 'TransferSecurityPolicy-2024-01',
      structuredLogDestinations: [vendedLogGroup(this, 'transfer', props.logRetention).logGroupArn],
      // Clients that set a file's time after the upload would otherwise report an error.
      protocolDetails: { setStatOption: 'ENABLE_NO_OP' },
      // scp works only with this.
      s3StorageOptions: { directoryListingOptimization: 'ENABLED' },
    });
    for (const user of props.sftpUsers) this.#addUser(server, user, props);
    new Rule(this, 'Uploads', {
      description: 'Tells the start function which SFTP uploads are whole',
      eventPattern: {
        source: ['aws.transfer'],
        detailType: ['Upload Completed', 'Upload Failed', 'Rename Completed'].map((end) => `SFTP Server File ${end}`),
        detail: { 'server-id': [server.attrServerId] },
      },
      targets: [new SqsQueue(props.intake.queue, { deadLetterQueue: props.intake.undelivered })],
    });
    new CfnOutput(this, 'Host', { value: `${server.attrServerId}.server.transfer.${region}.${urlSuffix}` });
  }

  #addUser(server: CfnServer, { name, programme, publicKey }: SftpUser, { policies, storage }: SftpProps): void {
    const policy = policies.registrars.get(programme);
    if (!policy) throw new Error(`The SFTP user ${name} names the programme "${programme}", which is not deployed.`);
    if (name.length > MAX_NAME_LENGTH) throw new Error(`The SFTP user ${name} has over ${MAX_NAME_LENGTH} characters.`);
    const conditions = { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } };
    const assumedBy = new ServicePrincipal('transfer.amazonaws.com', { conditions });
    const role = new Role(this, `role-${name}`, { assumedBy, managedPolicies: [policy] });
    const statements = clientStatements(storage.drops, programme);
    for (const statement of statements) role.addToPrincipalPolicy(statement);
    explainWildcards(role, statements, 'Registrars name their own files and folders.');
    new CfnUser(this, `user-${name}`, {
      serverId: server.attrServerId,
      userName: name,
      role: role.roleArn,
      sshPublicKeys: [publicKey],
      homeDirectoryType: 'LOGICAL',
      homeDirectoryMappings: [INCOMING, RECEIPTS].map((folder) => ({
        entry: `/${folder.slice(0, -1)}`,
        target: `/${storage.drops.bucketName}/${folder}${programme}`,
        type: 'DIRECTORY',
      })),
    });
  }
}
