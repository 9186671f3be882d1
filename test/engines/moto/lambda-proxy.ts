import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { lambdaProcess } from '../../support/lambda-process.ts';

const INVOKE = /^\/2015-03-31\/functions\/([^/]+)\/invocations/;

/**
 * Stands before moto, which needs Docker to run a function. It answers Lambda's Invoke from the real bundles, each in
 * a process with the environment that the stack gave it, and passes all else on.
 */
export async function startProxy() {
  const functions = new Map();
  const proxy = { motoPort: 0 };

  proxy.register = ({ FunctionName, Handler, Environment, MemorySize, Timeout }) => {
    const settings = { environment: Environment.Variables, memoryMb: MemorySize, seconds: Timeout };
    functions.set(FunctionName, lambdaProcess(Handler.replace('.handler', ''), settings));
  };

  proxy.invoke = (name, event) => functions.get(name).invoke(event);

  const server = createServer(async (incoming, response) => {
    const [, arn] = INVOKE.exec(incoming.url) ?? [];
    if (arn) {
      const { failed, body } = await proxy.invoke(decodeURIComponent(arn).split(':').at(-1), await json(incoming));
      return response.writeHead(200, failed ? { 'X-Amz-Function-Error': 'Unhandled' } : {}).end(JSON.stringify(body));
    }
    const { url: path, method, headers } = incoming;
    const onward = request({ host: '127.0.0.1', port: proxy.motoPort, path, method, headers, agent: false }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  proxy.port = server.address().port;
  proxy.stop = () => {
    for (const lambda of functions.values()) lambda.stop();
    server.close().closeAllConnections();
  };
  return proxy;
}
