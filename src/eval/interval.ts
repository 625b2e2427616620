export interface Interval {
  mean: number;
  low: number;
  high: number;
}

const DRAWS = 10_000;
const TAIL = DRAWS * 0.025;
const SEED = 20_260_101;
const MODULUS = 2 ** 31 - 1;

/**
 * The mean of paired differences, with a 95% interval from a seeded Bayesian bootstrap. Each end is
 * drawn with one more unit, at `bound` against it (Gaffke's bound). A plain bootstrap is sure of
 * itself on three units that agree; this one needs six before it leaves out zero.
 */
export function pairedInterval(
  differences: number[],
  bound = Math.max(...differences.map(Math.abs)),
): Interval {
  let state = SEED;
  const weight = (): number => -Math.log((state = (state * 48_271) % MODULUS) / MODULUS);
  const draws = (values: number[]): Float64Array =>
    Float64Array.from({ length: DRAWS }, () => {
      const weights = values.map(weight);
      return sumOf(values.map((it, index) => it * (weights[index] ?? 0))) / sumOf(weights);
    }).toSorted();
  return {
    mean: sumOf(differences) / differences.length,
    low: draws([...differences, -bound]).at(TAIL) ?? -bound,
    high: draws([...differences, bound]).at(-TAIL - 1) ?? bound,
  };
}

export function sumOf(numbers: number[]): number {
  return numbers.reduce((total, it) => total + it, 0);
}
