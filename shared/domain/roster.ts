import type { TeacherId } from './teacher.ts';

/** One row of a staff roster. Text that the file does not give is ''. */
export interface Person {
  teacher: TeacherId;
  name: string;
  email: string;
  department: string;
  /** The departments that this person chairs. */
  chairs: string[];
  /** One per audited attribute of the roster's dataset. */
  attributes: string[];
}

/** Equal for all spellings of one email address. */
export function emailKey(email: string): string {
  return email.trim().normalize().toLowerCase();
}
