import { type ParseArgsConfig, parseArgs } from 'node:util';
import { messageOf } from '../views/words.ts';

export interface Command {
  summary: string;
  usage: string;
  run(args: string[]): Promise<void>;
}

/** A mistake in the command line itself. */
export class UsageError extends Error {}

export function parse<const Options extends ParseArgsConfig['options']>(args: string[], options: Options) {
  try {
    return parseArgs({ args, options, allowPositionals: true, tokens: true });
  } catch (error) {
    throw new UsageError(messageOf(error).replace(/ To specify a positional.*/s, ''));
  }
}

export function oneOf<Choice extends string>(flag: string, given: string | undefined, choices: Choice[]): Choice {
  const choice = choices.find((choice) => choice === given);
  if (choice === undefined) throw new UsageError(`${flag} takes one of ${choices.join(', ')}`);
  return choice;
}

export function wholeNumber(flag: string, given: string, most: number): number {
  if (!/^\d+$/.test(given) || Number(given) > most) throw new UsageError(`${flag} takes a number from 0 to ${most}`);
  return Number(given);
}
