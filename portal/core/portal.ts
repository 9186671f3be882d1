/** What the application needs from the place where it runs: a laptop, or Lambda. */
import type { Deployment } from '../../shared/app/operations/deployment.ts';
import type { Programme } from '../../shared/domain/programme/programme.ts';
import type { Store } from '../../shared/store/store.ts';
import type { Staff } from './settings.ts';

export interface SignIn {
  /** Who vouches for users. */
  issuer: string;
  /** True on a laptop, where teachers and chairs cannot sign in. */
  officeOnly?: boolean;
  /** What the sign-in page says, and the label of its button. */
  prompt: { text: string; button: string };
  /** Where to send the browser, and what it must bring back to `finish`. Undefined if the user has to act elsewhere. */
  begin(callback: string): Promise<{ url: string; pending: string } | undefined>;
  /** The user who has come back to this address. Throws a Rejection unless they have proved who they are. */
  finish(callback: URL, pending: string | undefined): Promise<string>;
}

export interface Download {
  name: string;
  type: string;
  bytes: Uint8Array;
}

/** Moves files between the browser and the buckets, where they are too large to pass through the application. */
export interface Transfers {
  /** A form that stores one file under `prefix` in the drop bucket, and then leads to `back`. */
  uploadForm(prefix: string, back: string): Promise<{ url: string; fields: Record<string, string> }>;
  /** A short-lived address for a download, or undefined if it fits in a response. */
  downloadAddress(programme: string, download: Download): Promise<string | undefined>;
  /** The most bytes that can be read on trial before a request times out. */
  checkLimit: number;
}

export interface Portal extends Pick<Deployment, 'start' | 'announce'> {
  /** The only scheme, host and port that the portal answers to. */
  origin: string;
  store: Store;
  signIn: SignIn;
  staff: Staff;
  /** The programmes that the deployment declares, which need not have run yet. */
  programmes: Programme[];
  transfers?: Transfers;
  /** Told of faults. Their messages may hold users' text. */
  onFault(error: unknown): void;
}
