import { type Arrays, IntList, ModelFileError, StringTable } from "@woodchuck/core";

export const damaged = () => new ModelFileError("the feature list is damaged");

/** Whole numbers from 0, seven bits to a byte (LEB128). Lengths and the ids of common words take one byte. */
export function packNumbers(numbers: Int32Array): Uint8Array {
  const bytes = new Uint8Array(5 * numbers.length);
  let length = 0;
  for (let at = 0; at < numbers.length; at++) {
    let rest = numbers[at];
    for (; rest > 0x7f; rest >>>= 7) bytes[length++] = rest | 0x80;
    bytes[length++] = rest;
  }
  return bytes.slice(0, length);
}

export function savedBytes(arrays: Arrays, name: string): Uint8Array {
  const bytes = arrays[name];
  if (bytes instanceof Uint8Array) return bytes;
  throw damaged();
}

export function unpackNumbers(arrays: Arrays, name: string): Int32Array {
  const bytes = savedBytes(arrays, name);
  const numbers = new IntList();
  let shift = 0;
  for (let at = 0, number = 0; at < bytes.length; at++) {
    if (shift === 28 && bytes[at] > 7) throw damaged();
    number |= (bytes[at] & 0x7f) << shift;
    shift += 7;
    if (bytes[at] > 0x7f) continue;
    numbers.push(number);
    number = shift = 0;
  }
  if (shift > 0) throw damaged();
  return numbers.view();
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
