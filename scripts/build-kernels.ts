/** Compiles each file of shared/numerics/kernels/assembly, or those named, to a module in shared/numerics/kernels/generated. */
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import asc from 'assemblyscript/asc';

const KERNELS = join(import.meta.dirname, '../shared/numerics/kernels');
/** The modules share one memory, so each keeps its constant tables in a slot of its own. */
const SLOT = 65_536;
const FLAGS =
  '-O3 --noAssert --runtime stub --use abort= --enable simd,threads --importMemory --noExportMemory --sharedMemory --initialMemory 32 --maximumMemory 32768';

async function compile(name: string, slot: number): Promise<void> {
  const source = join(KERNELS, 'assembly', `${name}.ts`);
  const { error, stderr } = await asc.main(
    [source, ...FLAGS.split(' '), '--memoryBase', String(slot * SLOT), '--outFile', 'module.wasm'],
    {
      writeFile: (_, bytes) =>
        writeFileSync(
          join(KERNELS, 'generated', `${name}.ts`),
          `export default '${Buffer.from(bytes).toString('base64')}' as string;\n`,
        ),
    },
  );
  if (error) throw new Error(`${name}: ${error.message}\n${stderr}`);
}

const wanted = process.argv.slice(2);
const names = readdirSync(join(KERNELS, 'assembly'))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => basename(file, '.ts'))
  .sort();
mkdirSync(join(KERNELS, 'generated'), { recursive: true });
for (const [index, name] of names.entries()) {
  if (wanted.length === 0 || wanted.includes(name)) await compile(name, index + 1);
}
