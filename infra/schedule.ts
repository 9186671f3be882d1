import { TimeZone } from 'aws-cdk-lib';
import * as scheduler from 'aws-cdk-lib/aws-scheduler';
import { SqsSendMessage } from 'aws-cdk-lib/aws-scheduler-targets';
import { Construct } from 'constructs';
import type { CloseMessage } from '../shared/app/steps/start.ts';
import { type CalendarTerm, isYearly, localTime, occursIn, termInYear } from '../shared/domain/calendar.ts';
import { sha256 } from '../shared/domain/common/hash.ts';
import type { Programme } from '../shared/domain/programme/programme.ts';
import type { Intake } from './intake.ts';

/** In this many years a date falls on every day of the week. */
const YEARS_CHECKED = 12;

function expressionFor(entry: CalendarTerm): string {
  if (!isYearly(entry)) return `at(${entry.closes}:00)`;
  const [month, day, hour, minute] = entry.closes.split(/\D/).map(Number);
  return `cron(${minute} ${hour} ${day} ${month} ? *)`;
}

/** Scheduler passes over a time that daylight saving skips, and the term would stay open. */
function checkOccurs(entry: CalendarTerm, timeZone: string): void {
  const years = Array.from({ length: YEARS_CHECKED }, (_, i) => new Date().getFullYear() + i);
  const dated = isYearly(entry) ? years.map((year) => termInYear(entry, year)) : [entry];
  const skipped = dated.find(({ closes }) => !occursIn(timeZone, closes));
  if (skipped)
    throw new Error(`The clocks of ${timeZone} skip ${skipped.closes}. Close ${entry.term} at another hour.`);
}

/** Closes each term on its programme's calendar. A date that has passed gets no schedule. */
export class Schedule extends Construct {
  constructor(scope: Construct, id: string, { programmes, intake }: { programmes: Programme[]; intake: Intake }) {
    super(scope, id);
    for (const { name: programme, calendar } of programmes) {
      if (!calendar) continue;
      const { timeZone, terms } = calendar;
      const except = terms.filter((entry) => !isYearly(entry)).map(({ term }) => term);
      const now = localTime(new Date(), timeZone);
      for (const entry of terms.filter((entry) => isYearly(entry) || entry.closes > now)) {
        checkOccurs(entry, timeZone);
        const yearly = isYearly(entry) ? { timeZone, except } : undefined;
        const at = scheduler.ContextAttribute.scheduledTime;
        const message: CloseMessage = { close: { programme, term: entry.term, at, yearly } };
        new scheduler.Schedule(this, `${programme}-${sha256(entry.term).slice(0, 8)}`, {
          description: `Closes a term of ${programme} at ${entry.closes}`,
          schedule: scheduler.ScheduleExpression.expression(expressionFor(entry), TimeZone.of(timeZone)),
          target: new SqsSendMessage(intake.queue, {
            input: scheduler.ScheduleTargetInput.fromObject(message),
            deadLetterQueue: intake.undelivered,
          }),
        });
      }
    }
  }
}
