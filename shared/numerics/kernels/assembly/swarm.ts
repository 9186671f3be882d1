/** Moves of the swarm optimizers, on f32 positions of `size` coordinates. */
import { normal, uniform } from './lib/random';
import { get, set } from './lib/vector';

export { seedRandom } from './lib/random';

function within(value: f32, limit: f32): f32 {
  return value > limit ? limit : value < -limit ? -limit : value;
}

/** Uniform over ±1. */
export function randomize(position: usize, size: i32): void {
  for (let j = 0; j < size; j++) set<f32>(position, j, 2 * uniform() - 1);
}

/** The HMIPSO paper's Eqs. 10 and 6; without noise, Eqs. 5 and 6. Positions stay within ±1. */
export function moveParticle(
  position: usize,
  velocity: usize,
  ownBest: usize,
  best: usize,
  size: i32,
  inertia: f32,
  own: f32,
  social: f32,
  noise: f32,
  maxVelocity: f32,
): void {
  for (let j = 0; j < size; j++) {
    const x = get<f32>(position, j);
    let speed = inertia * get<f32>(velocity, j) + own * inline.always(uniform()) * (get<f32>(ownBest, j) - x);
    speed += social * inline.always(uniform()) * (get<f32>(best, j) - x);
    if (noise > 0) speed += noise * normal();
    speed = within(speed, maxVelocity);
    // A particle bounces off a wall. If it stopped there, the whole swarm could gather on the wall and stay.
    const inside = within(x + speed, 1);
    set<f32>(velocity, j, inside === x + speed ? speed : -speed);
    set<f32>(position, j, inside - (x + speed - inside));
  }
}

/** Eq. 13: best + best · a · Cauchy(0, 1). A ratio of two normal numbers has that distribution. */
export function mutate(position: usize, best: usize, size: i32, a: f32): void {
  for (let j = 0; j < size; j++) {
    const cauchy = normal() / (abs(normal()) + 1e-9);
    set<f32>(position, j, within(get<f32>(best, j) * (1 + a * cauchy), 1));
  }
}

/** X′ = leader − A · |C · leader − X|, with A uniform over ±a and C over 0–2. */
function follow(leader: f32, x: f32, a: f32): f32 {
  return leader - a * (f32(2) * inline.always(uniform()) - 1) * abs(f32(2) * inline.always(uniform()) * leader - x);
}

/** Moves a grey wolf to the mean of the three positions that its leaders give. */
export function moveWolf(position: usize, alpha: usize, beta: usize, delta: usize, size: i32, a: f32): void {
  for (let j = 0; j < size; j++) {
    const x = get<f32>(position, j);
    const total = follow(get<f32>(alpha, j), x, a) + follow(get<f32>(beta, j), x, a) + follow(get<f32>(delta, j), x, a);
    set<f32>(position, j, within(total / 3, 1));
  }
}
