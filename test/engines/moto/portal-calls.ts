/** Stands between the portal's function and moto, and notes the permission that IAM would want for each call. */
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';

const SERVICES = {
  DynamoDB_20120810: 'dynamodb',
  AWSStepFunctions: 'states',
  AWSEvents: 'events',
  secretsmanager: 'secretsmanager',
};

function jsonCall(target, input) {
  const [service, operation] = target.split('.');
  const writes = Object.values(input.RequestItems ?? {}).flat();
  const items = [
    input.Key,
    input.Item,
    ...writes.map(({ PutRequest, DeleteRequest }) => PutRequest?.Item ?? DeleteRequest.Key),
  ];
  const keys = [...items.map((item) => item?.pk), input.ExpressionAttributeValues?.[':pk']].flatMap(
    (key) => key?.S ?? [],
  );
  return { action: `${SERVICES[service]}:${operation}`, keys, resource: input.SecretId };
}

/** A browser's upload or download counts too, since it acts with the function's signature. */
function s3Call({ method, url }, body) {
  const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
  const [, bucket, ...path] = decodeURIComponent(pathname).split('/');
  if (searchParams.has('versions'))
    return { action: 's3:ListBucketVersions', bucket, keys: [searchParams.get('prefix')] };
  const key = method === 'POST' ? /name="key"\r\n\r\n([^\r]*)/.exec(body.toString())[1] : path.join('/');
  const verb = { GET: 'Get', HEAD: 'Get', PUT: 'Put', POST: 'Put', DELETE: 'Delete' }[method];
  return { action: `s3:${verb}Object${searchParams.has('versionId') ? 'Version' : ''}`, bucket, key, keys: [] };
}

export async function recordCalls(moto) {
  const calls = [];
  const server = createServer(async (incoming, response) => {
    const [body, { method, headers }] = [await buffer(incoming), incoming];
    const target = headers['x-amz-target'];
    calls.push(target ? jsonCall(target, JSON.parse(body.toString())) : s3Call(incoming, body));
    const onward = request(new URL(incoming.url, moto), { method, headers, agent: false }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    onward.on('error', () => response.destroy()).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    calls,
    endpoint: `http://127.0.0.1:${server.address().port}`,
    stop: () => server.close().closeAllConnections(),
  };
}
