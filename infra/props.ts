import type { RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { PortalProps } from './portal.ts';

export interface SftpUser {
  name: string;
  programme: string;
  /** In OpenSSH's format. */
  publicKey: string;
}

export interface LecternProps {
  /** Paths of programme files. Each gets a registrar's policy, and a schedule if it has a calendar. */
  programmes?: string[];
  /** Who gets the alarms. */
  alertEmails?: string[];
  /** Batches of one run that work at once, 1 to 40. The default of 8 fits a new account's quota of 10. */
  concurrency?: number;
  /** The memory of the largest functions, 512 to 10,240, and so the largest term that can be scored. Default 3008. */
  memoryMb?: number;
  /** How long raw drops are kept. Their evaluations are kept for good. Default 365. */
  dropRetentionDays?: number;
  /** Default three months. */
  logRetention?: RetentionDays;
  /** Naming any user adds an SFTP server, which is billed by the hour. */
  sftpUsers?: SftpUser[];
  /** Adds the portal, which is the stack's only public endpoint. */
  portal?: PortalProps;
}
