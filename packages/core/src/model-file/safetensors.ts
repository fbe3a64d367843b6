import * as v from "valibot";
import { LimitError, ModelFileError } from "../errors";
import { decodeUtf8, encodeUtf8 } from "../utf8";
import type { Arrays, NumberArray, StreamedArrays } from "./saved-model";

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

/** Where the parts of a file go. */
export interface Layout {
  /** The file's first bytes, up to its arrays. */
  readonly head: Uint8Array;
  /** The place of each array in the file. */
  readonly offsets: Readonly<Record<string, number>>;
  readonly length: number;
}

export function layOut(metadata: Safetensors["metadata"], arrays: StreamedArrays): Layout {
  const entries = Object.entries(arrays).map(([name, array]) => {
    const dtype = DTYPES.find((each) =>
      "blocks" in array ? array.type === TYPES[each] : array instanceof TYPES[each],
    );
    const { BYTES_PER_ELEMENT: width } = "blocks" in array ? array.type : array;
    return { name, dtype, width, length: array.length };
  });
  const header: Record<string, unknown> = { __metadata__: metadata };
  const starts: [string, number][] = [];
  let dataLength = 0;
  // The format allows no gaps, so the widest elements go first to keep every array aligned.
  for (const { name, dtype, width, length } of entries.sort((a, b) => b.width - a.width)) {
    starts.push([name, dataLength]);
    header[name] = { dtype, shape: [length], data_offsets: [dataLength, (dataLength += width * length)] };
  }
  const json = encodeUtf8(JSON.stringify(header));
  const headerLength = Math.ceil(json.length / 8) * 8;
  const head = new Uint8Array(LENGTH_BYTES + headerLength).fill(0x20);
  new DataView(head.buffer).setBigUint64(0, BigInt(headerLength), true);
  head.set(json, LENGTH_BYTES);
  const length = head.length + dataLength;
  if (length > MAX_FILE_BYTES)
    throw new LimitError("the model is larger than 2 GiB, the limit for a model file");
  return { head, length, offsets: Object.fromEntries(starts.map(([name, at]) => [name, head.length + at])) };
}

export function encodeSafetensors({ metadata, arrays }: Safetensors): Uint8Array {
  const { head, offsets, length } = layOut(metadata, arrays);
  const bytes = new Uint8Array(length);
  bytes.set(head);
  for (const [name, array] of Object.entries(arrays)) bytes.set(bytesOf(array), offsets[name]);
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
