export { Lectern } from './lectern.ts';
export type { PortalProps } from './portal.ts';
export type { LecternProps, SftpUser } from './props.ts';
