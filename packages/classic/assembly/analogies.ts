import { VECTOR } from "../../../tools/assembly/simd";

/**
 * Writes each question's highest score in a tile. A question is the positions of its three words, each of which has
 * `tileBytes` of cosines. The scores are those of `analogy-scores.ts`, with `offset` as its 4ε.
 */
export function highestScores(
  cosines: usize,
  tileBytes: usize,
  questions: usize,
  questionCount: usize,
  multiplies: bool,
  offset: f32,
  output: usize,
): void {
  const one = f32x4.splat(1);
  for (let question: usize = 0; question < questionCount; question++) {
    const a = cosines + tileBytes * load<u32>(questions + 12 * question);
    const b = cosines + tileBytes * load<u32>(questions + 12 * question, 4);
    const c = cosines + tileBytes * load<u32>(questions + 12 * question, 8);
    let highest = f32x4.splat(-Infinity);
    if (multiplies) {
      for (let at: usize = 0; at < tileBytes; at += VECTOR) {
        const above = f32x4.mul(f32x4.add(one, v128.load(b + at)), f32x4.add(one, v128.load(c + at)));
        const below = f32x4.add(one, v128.load(a + at));
        highest = f32x4.pmax(
          highest,
          f32x4.div(above, f32x4.add(f32x4.add(below, below), f32x4.splat(offset))),
        );
      }
    } else {
      for (let at: usize = 0; at < tileBytes; at += VECTOR)
        highest = f32x4.pmax(
          highest,
          f32x4.add(f32x4.sub(v128.load(b + at), v128.load(a + at)), v128.load(c + at)),
        );
    }
    highest = f32x4.pmax(highest, v128.shuffle<f32>(highest, highest, 2, 3, 0, 1));
    store<f32>(output + 4 * question, max(f32x4.extract_lane(highest, 0), f32x4.extract_lane(highest, 1)));
  }
}
