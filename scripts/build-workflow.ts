/** Synthesizes the stack, and keeps what the local runner needs of its template. */
import { writeFileSync } from 'node:fs';
import { App, Stack } from 'aws-cdk-lib';
import { Template } from 'aws-cdk-lib/assertions';
import type { SynthesizedWorkflow } from '../cli/local/workflow.ts';
import { Lectern } from '../infra/lectern.ts';

type Piece = string | { 'Fn::GetAtt': [logicalId: string, attribute: string] };

export function buildWorkflow(): void {
  const stack = new Stack(new App(), 'Lectern');
  new Lectern(stack, 'Lectern');
  const template = Template.fromStack(stack);
  const [stateMachine] = Object.values(template.findResources('AWS::StepFunctions::StateMachine'));
  const functions = template.findResources('AWS::Lambda::Function');
  const nameOf = (logicalId: string): string => functions[logicalId].Properties.Handler.replace('.handler', '');

  const pieces: Piece[] = stateMachine.Properties.DefinitionString['Fn::Join'][1];
  const definition = pieces.map((piece) => (typeof piece === 'string' ? piece : nameOf(piece['Fn::GetAtt'][0])));
  const timeouts = Object.entries(functions).map(([id, { Properties }]) => [nameOf(id), Properties.Timeout]);
  const workflow: SynthesizedWorkflow = {
    definition: JSON.parse(definition.join('')),
    timeoutSeconds: Object.fromEntries(timeouts),
  };
  writeFileSync('dist/workflow.json', JSON.stringify(workflow, null, 2));
}
