import { Stack, Validations } from 'aws-cdk-lib';
import type { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { Construct } from 'constructs';

/** A resolved CloudFormation value, written the way cdk-nag's findings quote it. */
function flatten(value: unknown): string {
  if (typeof value === 'string') return value;
  const { Ref, 'Fn::GetAtt': attribute, 'Fn::Join': joined } = value as Record<string, [string, unknown[]]>;
  if (joined) return joined[1].map(flatten).join(joined[0]);
  return `<${attribute ? attribute.join('.') : Ref}>`;
}

/** Tells cdk-nag why these statements' resources end in a wildcard. */
export function explainWildcards(scope: Construct, statements: PolicyStatement[], reason: string): void {
  const resources = statements.flatMap((statement) => statement.resources);
  for (const resource of new Set(resources.map((arn) => flatten(Stack.of(scope).resolve(arn))))) {
    if (resource.includes('*'))
      Validations.of(scope).acknowledge({ id: `AwsSolutions-IAM5[Resource::${resource}]`, reason });
  }
}

export function explainAnyResource(scope: Construct, reason: string): void {
  Validations.of(scope).acknowledge({ id: 'AwsSolutions-IAM5[Resource::*]', reason });
}
