const Z = 1.96;

/** The 95% Wilson interval of a proportion. With no trials, it is the whole range. */
export function wilson(hits: number, trials: number): [low: number, high: number] {
  if (trials === 0) return [0, 1];
  const rate = hits / trials;
  const centre = rate + (Z * Z) / (2 * trials);
  const spread = Z * Math.sqrt((rate * (1 - rate)) / trials + (Z * Z) / (4 * trials * trials));
  const scale = 1 + (Z * Z) / trials;
  return [Math.max(0, (centre - spread) / scale), Math.min(1, (centre + spread) / scale)];
}
