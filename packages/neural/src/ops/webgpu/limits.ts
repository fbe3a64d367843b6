/** The size of most workgroups, which every adapter allows. */
export const LANES = 256;

/** A grid of more workgroups is folded into rows, as each of its sides may hold only 65,535. */
export const GRID_WIDTH = 2 ** 15;

/** Workgroups are planned for the multiprocessors of a large GPU. A smaller one takes them in more waves. */
export const MULTIPROCESSORS = 132;

/** The logits of a batch are made this many at a time, which fits the smallest limit on a buffer. */
export const MAX_LOGITS = 2 ** 25;
