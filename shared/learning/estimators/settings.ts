/** What one hyperparameter may be. */
export interface Allowed {
  description: string;
  test(value: number | string): boolean;
}

export const between = (low: number, high: number): Allowed => ({
  description: `a number from ${low} to ${high}`,
  test: (value) => typeof value === 'number' && value >= low && value <= high,
});

export const whole = (low: number, high: number): Allowed => ({
  description: `a whole number from ${low} to ${high}`,
  test: (value) => Number.isInteger(value) && between(low, high).test(value),
});

export const oneOf = (...choices: string[]): Allowed => ({
  description: `one of ${choices.join(', ')}`,
  test: (value) => choices.some((choice) => choice === value),
});

/** A `chain` key for settings that share no work. */
export const ownChain = (settings: object): string => JSON.stringify(settings);
