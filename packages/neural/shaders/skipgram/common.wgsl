// Stands before every shader of skip-gram and CBOW. The host supplies the constants DIM, WINDOW, NEGATIVES,
// WORD_COUNT and BLOCK_LENGTH, and PITCH, the distance between a table's rows.

const SENTENCE_END = 0xfffffffeu;

// Weights are 8.24 fixed point, because WGSL can add only integers atomically, and updates lost to
// plain writes cost accuracy.
const ONE = 16777216.0;

struct Block {
  length: u32,
  seed: u32,
  rate: f32,
}

// A token that survived subsampling.
struct Token {
  word: u32,
  position: u32,
}
