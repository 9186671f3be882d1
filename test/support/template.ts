import { App, Stack } from 'aws-cdk-lib';
import { Template } from 'aws-cdk-lib/assertions';
import { Lectern } from '../../infra/lectern.ts';

export function synthesize(props = {}, app = new App()) {
  const stack = new Stack(app, 'Lectern');
  new Lectern(stack, 'Lectern', props);
  const template = Template.fromStack(stack);
  const { Resources } = template.toJSON();
  const all = (type) =>
    Object.entries(Resources)
      .filter(([, { Type }]) => Type === type)
      .map(([id, resource]) => ({ id, ...resource, ...resource.Properties }));
  return { template, all };
}

/** A template value as text, with each reference as <its logical id, less the hash>. */
export function flat(value) {
  if (typeof value === 'string') return value;
  if (value['Fn::Join']) return value['Fn::Join'][1].map(flat).join(value['Fn::Join'][0]);
  return `<${(value.Ref ?? value['Fn::GetAtt'][0]).replace(/[0-9A-F]{8}$/, '')}>`;
}

/** What a policy document allows, one entry per action and resource. */
export function grantsOf({ Statement }) {
  return Statement.flatMap(({ Action, Resource, Condition }) =>
    [Action].flat().flatMap((action) => [Resource].flat().map((arn) => ({ action, resource: flat(arn), Condition }))),
  );
}

/** The grants of the role of the function with this handler. */
export function grantsOfHandler({ all }, name) {
  const [role] = all('AWS::Lambda::Function').find(({ Handler }) => Handler === `${name}.handler`).Role['Fn::GetAtt'];
  return all('AWS::IAM::Policy')
    .filter(({ Roles }) => Roles.some(({ Ref }) => Ref === role))
    .flatMap(({ PolicyDocument }) => grantsOf(PolicyDocument));
}

/** Whether text matches an IAM pattern. */
export const like = (pattern, text) => new RegExp(`^${pattern.split('*').map(RegExp.escape).join('.*')}$`).test(text);
