import { TimeZone } from 'aws-cdk-lib';
import * as scheduler from 'aws-cdk-lib/aws-scheduler';
import { SqsSendMessage } from 'aws-cdk-lib/aws-scheduler-targets';
import { Construct } from 'constructs';
import type { CloseMessage } from '../shared/app/steps/start.ts';
import { sha256 } from '../shared/domain/common/hash.ts';
import type { Programme } from '../shared/domain/programme/programme.ts';
import type { Intake } from './intake.ts';

/** The wall-clock time there, as 2027-01-31T18:00:00. Swedish dates are ISO dates. */
const nowIn = (timeZone: string) => new Date().toLocaleString('sv-SE', { timeZone }).replace(' ', 'T');

/** Closes each term on its programme's calendar. A date that has passed gets no schedule. */
export class Schedule extends Construct {
  constructor(scope: Construct, id: string, { programmes, intake }: { programmes: Programme[]; intake: Intake }) {
    super(scope, id);
    for (const { name: programme, calendar } of programmes) {
      if (!calendar) continue;
      for (const { term, closes } of calendar.terms.filter((entry) => entry.closes > nowIn(calendar.timeZone))) {
        const message: CloseMessage = { close: { programme, term, at: scheduler.ContextAttribute.scheduledTime } };
        new scheduler.Schedule(this, `${programme}-${sha256(term).slice(0, 8)}`, {
          description: `Closes a term of ${programme} at ${closes}`,
          schedule: scheduler.ScheduleExpression.expression(`at(${closes}:00)`, TimeZone.of(calendar.timeZone)),
          target: new SqsSendMessage(intake.queue, {
            input: scheduler.ScheduleTargetInput.fromObject(message),
            deadLetterQueue: intake.deadLetters,
          }),
        });
      }
    }
  }
}
