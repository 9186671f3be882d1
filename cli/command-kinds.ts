/** The options that several commands share. */
import { type Command, InvalidArgumentError, Option } from 'commander';

const MAX_SEED = 2 ** 31 - 1;
const MAX_WORKERS = 256;

export const whole = (min: number, max: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
};
const list = (text: string) => text.split(',').map((item) => item.trim().toLowerCase());
export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

export const command = (program: Command, usage: string, description: string) =>
  program.command(usage).description(description).option('--json', 'print JSON');

export const onFile = (program: Command, usage: string, description: string) =>
  command(program, usage, description).option('--config <file>', 'the programme file');

export const onState = (program: Command, usage: string, description: string) =>
  command(program, usage, description)
    .option('--programme <name>', 'the evaluation scheme')
    .addOption(new Option('--state <dir>', 'the local state (default: .lectern)').conflicts('stack'))
    .option('--stack <name>', 'act on a deployed stack instead');

export const onWorkflow = (program: Command, usage: string, description: string) =>
  onState(program, usage, description)
    .option('--out <dir>', 'where to write the results', 'lectern-out')
    .option('--workers <n>', 'local worker threads (default: one per core)', whole(1, MAX_WORKERS));

export const withSearchOptions = (target: Command) =>
  target
    .option('--models <a,b>', 'the model families that take part', list)
    .addOption(new Option('--search <effort>', "paper runs the papers' grids in full").choices(['standard', 'paper']))
    .option('--seed <n>', 'the random seed', whole(0, MAX_SEED));

export const withExportOptions = (target: Command) =>
  target
    .addOption(new Option('--format <format>', "by default, that of --out's name").choices(['csv', 'xlsx', 'json']))
    .option('--out <file>', 'write to this file');

/** A command that lists or exports what is published. */
export const onListing = (program: Command, usage: string, description: string) =>
  withExportOptions(onState(program, usage, description))
    .option('--term <term>', 'only this term')
    .option('--department <name>', 'only this department')
    .option('--teacher <id>', 'only this teacher');
