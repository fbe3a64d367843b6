import { ModelFileError } from "../errors";
import { type Arrays, savedArray } from "./saved-model";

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

export function unpackNumbers(arrays: Arrays, name: string): Int32Array {
  const damaged = () => new ModelFileError(`the array "${name}" is damaged`);
  const bytes = savedArray({ arrays }, name, Uint8Array);
  const numbers = new Int32Array(bytes.length);
  let count = 0;
  let shift = 0;
  for (let at = 0, number = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (shift === 28 && byte > 7) throw damaged();
    numbers[count] = number |= (byte & 0x7f) << shift;
    // All ones if the number goes on. A branch here would often be mispredicted.
    const more = -(byte >> 7);
    count += 1 + more;
    number &= more;
    shift = (shift + 7) & more;
  }
  if (shift > 0) throw damaged();
  return numbers.subarray(0, count);
}
