/** Past any of these three, a line counts as not parsed. */
export const MAX_LINE_LENGTH = 1_000_000;
export const MAX_INVOCATIONS = 2_000;
export const MAX_NESTING = 60;

/** Nodes visited and characters expanded, which calls, loops and variables multiply. Past them it is not parsed. */
export const MAX_NODES = 20_000;
export const MAX_EXPANDED_LENGTH = 8_000_000;

/** A `for` over more words than this is read as one body that repeats. */
export const MAX_UNROLLED = 12;

/** Further variables are not followed as statuses. */
export const MAX_SAVED_STATUSES = 24;

/** With more unknown expansions than this, any text that looks like one is taken for one. */
export const MAX_UNRESOLVED = 100;

/** Past these, the ways in which a line may have run are not told apart, and every status is hidden. */
export const MAX_WORLDS = 400;
export const MAX_WORLD_STEPS = 50_000;
