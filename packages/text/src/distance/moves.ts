/** The edit by which an alignment arrives in a cell of the table. */
export const MATCH = 0;
export const SUBSTITUTE = 1;
export const DELETE = 2;
export const INSERT = 3;
export const TRANSPOSE = 4;

export const OPERATIONS = ["match", "substitute", "delete", "insert", "transpose"] as const;

/** Hears of each edit of an alignment, last to first, with the cell in which the edit starts. */
export type OnMove = (move: number, row: number, column: number) => void;
