import { Tracer } from '@aws-lambda-powertools/tracer';
import { captureLambdaHandler } from '@aws-lambda-powertools/tracer/middleware';
import type { MiddlewareObj } from '@middy/core';
import type { RunRef } from '../../shared/domain/run/run.ts';

// The addresses of requests to S3 hold keys, and keys can name teachers.
const tracer = new Tracer({ captureHTTPsRequests: false });

export function trace(): MiddlewareObj[] {
  return [
    captureLambdaHandler(tracer, { captureResponse: false }) as MiddlewareObj,
    { before: ({ event }) => tracer.putAnnotation('run', (event as Partial<RunRef>).run ?? 'none') },
  ];
}
