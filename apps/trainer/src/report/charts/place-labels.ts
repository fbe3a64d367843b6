import { textWidth } from "./plot";

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly text: string;
}

interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const DOT = 5;

/** Beside the dot, above or below it, and then at its corners. */
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
];

const overlap = (a: Box, b: Box) =>
  2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;

/**
 * The middle of each point's label, in pixels. Earlier points choose first. A point whose label would cover another
 * label or labelled dot, or leave the frame, gets none.
 */
export function placeLabels(
  points: readonly Point[],
  frame: { width: number; height: number },
  fontSize: number,
): (Point | undefined)[] {
  const taken: Box[] = [];
  const isFree = (box: Box) =>
    2 * Math.min(box.x, frame.width - box.x) >= box.width &&
    2 * Math.min(box.y, frame.height - box.y) >= box.height &&
    !taken.some((other) => overlap(box, other));
  return points.map(({ x, y, text }) => {
    const [width, height] = [textWidth(text, fontSize) + 3, 1.25 * fontSize];
    const dot = { x, y, width: DOT, height: DOT };
    const boxes = SIDES.map(([across, down]) => ({
      x: x + (across * (width + DOT)) / 2,
      y: y + (down * (height + DOT)) / 2,
      width,
      height,
    }));
    const box = isFree(dot) ? boxes.find(isFree) : undefined;
    if (box) taken.push(box, dot);
    return box && { x: box.x, y: box.y, text };
  });
}
