import { RemovalPolicy, Stack } from 'aws-cdk-lib';
import { LogGroup, type RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { Construct } from 'constructs';

/**
 * A log group that an AWS service delivers to. Each one outside /aws/vendedlogs/ takes a line of a resource policy
 * that the whole account shares, and that holds only 5,120 characters.
 */
export function vendedLogGroup(scope: Construct, service: string, retention: RetentionDays): LogGroup {
  return new LogGroup(scope, 'Logs', {
    logGroupName: `/aws/vendedlogs/${service}/${Stack.of(scope).stackName}-${scope.node.addr.slice(-8)}`,
    retention,
    removalPolicy: RemovalPolicy.DESTROY,
  });
}
