/** One function's process: it loads the folder that CDK would upload, and answers messages as Lambda would. */
import { pathToFileURL } from 'node:url';

const [bundle, seconds] = process.argv.slice(2);
const { handler } = await import(pathToFileURL(bundle).href);

process.on('message', async (event) => {
  const [deadline, before] = [Date.now() + 1000 * Number(seconds), process.cpuUsage()];
  const context = { functionName: bundle, awsRequestId: 'test', getRemainingTimeInMillis: () => deadline - Date.now() };
  const answer = await handler(event, context).then(
    (result) => ({ body: result ?? null }),
    (error) => ({ failed: true, body: { errorType: error.name, errorMessage: error.message } }),
  );
  const { user, system } = process.cpuUsage(before);
  process.send({ ...answer, cpuSeconds: (user + system) / 1e6, peakMb: process.resourceUsage().maxRSS / 1024 });
});
