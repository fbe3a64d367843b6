import * as v from "valibot";
import { ModelFileError, OptionError } from "../errors";
import type { Model } from "../models";
import { Checksum } from "./checksum";
import { encodeUtf8 } from "../utf8";
import { bytesOf, decodeSafetensors, layOut } from "./safetensors";
import type { SavedModel, StreamedArrays, StreamedModel } from "./saved-model";

export const FORMAT_VERSION = 1;

const fields = v.record(v.string(), v.unknown());
const descriptionSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    structure: v.string(),
    provenance: v.object({ kind: v.string(), options: fields, training: fields, datasheet: fields }),
    settings: fields,
  }),
);

/** Builds models from saved data, by structure. */
export type Loaders<Loaded> = Readonly<Record<string, (saved: SavedModel) => Loaded>>;

/** Some bytes of a file, and their place in it. They last only until the next piece is drawn. */
export interface FilePiece {
  readonly bytes: Uint8Array;
  readonly position: number;
}

/** A model's `.wck` file, piece by piece. The head comes last, as it holds the checksum of the rest. */
export function planFile(model: Model): { length: number; pieces: Iterable<FilePiece> } {
  const { arrays, ...rest }: StreamedModel = model.toStreamed?.() ?? model.toSaved();
  const description = JSON.stringify(rest);
  const checksum = new Checksum();
  const metadata = { format: "woodchuck", version: String(FORMAT_VERSION), model: description };
  // Every checksum is as long as any other, so the layout can be fixed before it is known.
  const layout = () => layOut({ ...metadata, checksum: checksum.toString() }, arrays);
  const { offsets, length } = layout();
  function* pieces() {
    for (const { name, offset, bytes } of checkedBlocks(description, arrays, checksum))
      yield { bytes, position: offsets[name] + offset };
    yield { bytes: layout().head, position: 0 };
  }
  return { length, pieces: pieces() };
}

/** The bytes of a model's `.wck` file. */
export function encodeModel(model: Model): Uint8Array {
  const { length, pieces } = planFile(model);
  const file = new Uint8Array(length);
  for (const { bytes, position } of pieces) file.set(bytes, position);
  return file;
}

/** Checks a `.wck` file and hands it to the loader of its structure. */
export function decodeModel<Loaded>(file: Uint8Array | ArrayBuffer, loaders: Loaders<Loaded>): Loaded {
  const { metadata, arrays } = decodeSafetensors(ArrayBuffer.isView(file) ? file : new Uint8Array(file));
  if (metadata.format !== "woodchuck")
    throw new ModelFileError("this safetensors file is not a Woodchuck model");
  if (Number(metadata.version) > FORMAT_VERSION) {
    throw new ModelFileError(
      `the model has format version ${metadata.version}; upgrade Woodchuck to open it`,
    );
  }
  const description = v.safeParse(descriptionSchema, metadata.model);
  if (!description.success || metadata.checksum !== checksumOf(metadata.model, arrays)) {
    throw new ModelFileError(
      "the model file is damaged: its checksum does not match; copy or train it again",
    );
  }
  const saved = { ...description.output, arrays };
  if (!Object.hasOwn(loaders, saved.structure)) {
    throw new ModelFileError(
      `the file holds a ${saved.structure} model, not ${Object.keys(loaders).join(" or ")}`,
    );
  }
  try {
    return loaders[saved.structure](saved);
  } catch (error) {
    if (!(error instanceof OptionError)) throw error;
    throw new ModelFileError(`the model has a setting that this Woodchuck lacks: ${error.message}`, {
      cause: error,
    });
  }
}

/** The arrays' bytes in name order, each with its offset in its array. Drawing them adds them to `checksum`. */
function* checkedBlocks(description: string, arrays: StreamedArrays, checksum: Checksum) {
  checksum.update(encodeUtf8(description));
  for (const name of Object.keys(arrays).sort()) {
    const array = arrays[name];
    checksum.update(encodeUtf8(name));
    let offset = 0;
    for (const block of "blocks" in array ? array.blocks() : [array]) {
      const bytes = bytesOf(block);
      checksum.update(bytes);
      yield { name, offset, bytes };
      offset += bytes.length;
    }
  }
}

function checksumOf(description: string, arrays: StreamedArrays): string {
  const checksum = new Checksum();
  Array.from(checkedBlocks(description, arrays, checksum));
  return checksum.toString();
}
