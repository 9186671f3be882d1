/** The commands. Each one's code loads only when it runs. */
import { Command } from 'commander';
import { VERSION } from '../shared/domain/common/version.ts';
import { addExampleCommand } from './groups/example.ts';
import { addFilesCommands } from './groups/files.ts';
import { addHistoryCommands } from './groups/history.ts';
import { addMethodsCommands } from './groups/methods.ts';
import { addPeopleCommands } from './groups/people.ts';
import { addPortalCommands } from './groups/portal.ts';
import { addResultsCommands } from './groups/results.ts';
import { addStandingCommands } from './groups/standing.ts';

export const program = new Command('lectern')
  .description('Evaluates university teaching, and says how sure it is.')
  .version(VERSION)
  .exitOverride()
  .addHelpText('after', '\nExit status: 0 done, 1 fault, 2 rejected input or usage, 3 held for review.');

addFilesCommands(program);
addHistoryCommands(program);
addResultsCommands(program);
addStandingCommands(program);
addMethodsCommands(program);
addPeopleCommands(program);
addPortalCommands(program);
addExampleCommand(program);
