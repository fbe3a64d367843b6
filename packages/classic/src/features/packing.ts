import { type Arrays, ModelFileError, packNumbers, StringTable, unpackNumbers } from "@woodchuck/core";

export const damaged = () => new ModelFileError("the feature list is damaged");

export function savedBytes(arrays: Arrays, name: string): Uint8Array {
  const bytes = arrays[name];
  if (bytes instanceof Uint8Array) return bytes;
  throw damaged();
}

export function packStrings(strings: StringTable): Arrays {
  const { bytes, offsets } = strings.toArrays();
  return { bytes, lengths: packNumbers(offsets.subarray(1).map((end, id) => end - offsets[id])) };
}

export function unpackStrings(arrays: Arrays): StringTable {
  const lengths = unpackNumbers(arrays, "lengths");
  const offsets = new Int32Array(lengths.length + 1);
  for (let id = 0; id < lengths.length; id++) offsets[id + 1] = offsets[id] + lengths[id];
  return StringTable.fromArrays(savedBytes(arrays, "bytes"), offsets);
}

/** Puts `prefix` before each name, so that the arrays of many parts can share a file. */
export const nested = (prefix: string, arrays: Arrays): Arrays =>
  Object.fromEntries(Object.entries(arrays).map(([name, array]) => [`${prefix}.${name}`, array]));

/** Undoes `nested`. */
export const within = (prefix: string, arrays: Arrays): Arrays =>
  Object.fromEntries(
    Object.entries(arrays)
      .filter(([name]) => name.startsWith(`${prefix}.`))
      .map(([name, array]) => [name.slice(prefix.length + 1), array]),
  );
