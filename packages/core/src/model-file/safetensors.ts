import * as v from "valibot";
import { LimitError, ModelFileError } from "../errors";
import { decodeUtf8, encodeUtf8 } from "../utf8";
import type { Arrays, NumberArray } from "./saved-model";

// The layout: the header's length as a little-endian u64, a JSON header, then the arrays' bytes.
const LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 100_000_000;
export const MAX_FILE_BYTES = 2 ** 31 - 1;

const TYPES = { F64: Float64Array, F32: Float32Array, I32: Int32Array, U8: Uint8Array };
const DTYPES = Object.keys(TYPES) as (keyof typeof TYPES)[];

const size = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const entrySchema = v.object({
  dtype: v.picklist(DTYPES),
  shape: v.array(size),
  data_offsets: v.tuple([size, size]),
});
const headerSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.objectWithRest({ __metadata__: v.optional(v.record(v.string(), v.string()), {}) }, entrySchema),
);

export interface Safetensors {
  readonly metadata: Readonly<Record<string, string>>;
  readonly arrays: Arrays;
}

export const bytesOf = (array: NumberArray) =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

export function encodeSafetensors({ metadata, arrays }: Safetensors): Uint8Array {
  // The format allows no gaps, so the widest elements go first to keep every array aligned.
  const ordered = Object.entries(arrays).sort(([, a], [, b]) => b.BYTES_PER_ELEMENT - a.BYTES_PER_ELEMENT);
  const header: Record<string, unknown> = { __metadata__: metadata };
  let dataLength = 0;
  for (const [name, array] of ordered) {
    const dtype = DTYPES.find((candidate) => array instanceof TYPES[candidate]);
    header[name] = {
      dtype,
      shape: [array.length],
      data_offsets: [dataLength, (dataLength += array.byteLength)],
    };
  }
  const json = encodeUtf8(JSON.stringify(header));
  const headerLength = Math.ceil(json.length / 8) * 8;
  let at = LENGTH_BYTES + headerLength;
  if (at + dataLength > MAX_FILE_BYTES)
    throw new LimitError("the model is larger than 2 GiB, the limit for a model file");
  const bytes = new Uint8Array(at + dataLength).fill(0x20, LENGTH_BYTES, at);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(headerLength), true);
  bytes.set(json, LENGTH_BYTES);
  for (const [, array] of ordered) {
    bytes.set(bytesOf(array), at);
    at += array.byteLength;
  }
  return bytes;
}

/** Whether a file starts as safetensors files do: with a header length under 2³², then a brace. */
export function startsAsSafetensors(head: Uint8Array): boolean {
  return head[LENGTH_BYTES] === 0x7b && head.subarray(4, LENGTH_BYTES).every((byte) => byte === 0);
}

/** The arrays are views of `file`, which is copied only if it does not start on a multiple of 8. */
export function decodeSafetensors(file: Uint8Array): Safetensors {
  if (!startsAsSafetensors(file)) throw new ModelFileError("this is not a Woodchuck model file");
  const bytes = file.byteOffset % 8 === 0 ? file : new Uint8Array(file);
  const dataStart = LENGTH_BYTES + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const damaged = () => new ModelFileError("the model's header is damaged");
  const cutShort = () => new ModelFileError("the model file is cut short; copy or train it again");
  if (dataStart > MAX_HEADER_BYTES) throw damaged();
  if (dataStart > bytes.length) throw cutShort();
  const header = v.safeParse(headerSchema, decodeUtf8(bytes.subarray(LENGTH_BYTES, dataStart)));
  if (!header.success) throw damaged();

  const { __metadata__: metadata, ...entries } = header.output;
  const arrays = Object.entries(entries).map(([name, { dtype, shape, data_offsets }]) => {
    const [start, end] = data_offsets.map((offset) => dataStart + offset);
    const length = shape.reduce((product, extent) => product * extent, 1);
    const width = TYPES[dtype].BYTES_PER_ELEMENT;
    if (end - start !== length * width || start % width !== 0) throw damaged();
    if (end > bytes.length) throw cutShort();
    return [name, new TYPES[dtype](bytes.buffer as ArrayBuffer, bytes.byteOffset + start, length)] as const;
  });
  return { metadata, arrays: Object.fromEntries(arrays) };
}
