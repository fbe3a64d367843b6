/**
 * The features of every token of a corpus. Most depend only on the type of one token nearby, so they are
 * held once, in a bundle: all that the word "the" gives the token after it, say. A token has a few bundles,
 * and a few features that join several tokens.
 *
 * It is plain data, in shared memory where the platform has it, so posting it to a thread copies nothing.
 */
export interface CorpusFeatures {
  readonly featureCount: number;
  /** How many tokens have each feature. Features are numbered by falling count. */
  readonly counts: Int32Array;
  readonly bundleCount: number;
  /** Bundle `b` has the `bundleFeatures` from `bundleStarts[b]` up to `bundleStarts[b + 1]`. */
  readonly bundleStarts: Int32Array;
  readonly bundleFeatures: Int32Array;
  readonly bundlesPerToken: number;
  /** tokens × `bundlesPerToken`. */
  readonly tokenBundles: Int32Array;
  readonly joinsPerToken: number;
  /** tokens × `joinsPerToken` features, with −1 for none. */
  readonly tokenJoins: Int32Array;
}

export function sharedInts(length: number): Int32Array {
  const Memory = typeof SharedArrayBuffer === "undefined" ? ArrayBuffer : SharedArrayBuffer;
  return new Int32Array(new Memory(4 * length));
}
