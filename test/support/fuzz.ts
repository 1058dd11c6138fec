/** The options of a property test: fixed and quick, unless `npm run fuzz` says otherwise. */
export function fuzzing(runs: number): { seed: number; numRuns: number } {
  return { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? runs) };
}
