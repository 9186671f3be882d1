const SLOT = memory.data(4, 4);

/**
 * Four copies of an f32 or i32, for use in a loop. V8 rebuilds a constant vector on every pass, in three
 * instructions, but keeps one that came from memory in a register.
 */
export function constantVector<T>(value: T): v128 {
  store<T>(SLOT, value);
  return v128.load32_splat(SLOT);
}
