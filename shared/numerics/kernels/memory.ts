import type { Matrix } from '../matrix.ts';
import code from './generated/memory.ts';

const PAGE = 65_536;
/** 2 GiB, so that every address fits a signed 32-bit integer. */
const MAX_PAGES = 32_768;
/** Below this lie the modules' constant tables. */
const FIRST_ADDRESS = 16 * PAGE;
const ALIGNMENT = 64;

// No other thread sees this memory. It is marked shared because growing it then leaves older views valid.
const memory = new WebAssembly.Memory({ initial: 32, maximum: MAX_PAGES, shared: true });
let buffer = memory.buffer;
/** Growing the memory gives it a new buffer object. */
const buffers = new WeakSet<ArrayBufferLike>([buffer]);
let top = FIRST_ADDRESS;

/** Instantiates a compiled module from `generated/` on first use. All modules work on the same memory. */
export function kernels<Exports>(base64: string): () => Exports {
  let exports: Exports | undefined;
  return () => {
    exports ??= new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.fromBase64(base64)), { env: { memory } })
      .exports as Exports;
    return exports;
  };
}

const helpers = kernels<{
  clear(start: number, bytes: number): void;
  narrow(target: number, source: number, length: number): void;
}>(code);

/** Runs `work`, then frees all that it allocated. Copy results out (`slice`) before returning them. */
export function withScratch<Result>(work: () => Result): Result {
  const mark = top;
  try {
    return work();
  } finally {
    top = mark;
  }
}

interface ArrayType<View> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): View;
  BYTES_PER_ELEMENT: number;
}

/** An allocator of zeroed or copied arrays. Kernels take an array's `byteOffset` as its address. */
function allocator<View extends { set(values: ArrayLike<number>): void }>(Type: ArrayType<View>) {
  return (source: number | ArrayLike<number>): View => {
    const length = typeof source === 'number' ? source : source.length;
    const start = top;
    // Rounding up leaves zeroed room for a vector load that starts at the last element.
    const end = start + Math.ceil((length * Type.BYTES_PER_ELEMENT + 16) / ALIGNMENT) * ALIGNMENT;
    if (end > buffer.byteLength) {
      memory.grow(Math.ceil((end - buffer.byteLength) / PAGE));
      buffer = memory.buffer;
      buffers.add(buffer);
    }
    top = end;
    const copied = typeof source === 'number' ? 0 : length * Type.BYTES_PER_ELEMENT;
    helpers().clear(start + copied, end - start - copied);
    const view = new Type(buffer, start, length);
    if (typeof source !== 'number') view.set(source);
    return view;
  };
}

export const f64 = allocator<Float64Array<ArrayBufferLike>>(Float64Array);
export const f32 = allocator<Float32Array<ArrayBufferLike>>(Float32Array);
export const i32 = allocator<Int32Array<ArrayBufferLike>>(Int32Array);
export const u8 = allocator<Uint8Array<ArrayBufferLike>>(Uint8Array);

/** The address of a single-precision copy of these numbers. */
export function narrowed(values: Float64Array): number {
  const target = f32(values.length).byteOffset;
  withScratch(() => helpers().narrow(target, addressOf(values), values.length));
  return target;
}

/** Where kernels can read these numbers: in place if they are in the kernels' memory, or else in a fresh copy. */
export function addressOf(values: Float64Array): number {
  return (buffers.has(values.buffer) ? values : f64(values)).byteOffset;
}

/** A matrix of zeros in the kernels' memory, which lasts until the enclosing `withScratch` ends. */
export function kernelMatrix(rows: number, cols: number): Matrix {
  return { rows, cols, data: f64(rows * cols) };
}
