import * as v from "valibot";
import { ModelFileError, OptionError } from "../errors";
import type { Model } from "../models";
import { Checksum } from "./checksum";
import { encodeUtf8 } from "../utf8";
import { bytesOf, decodeSafetensors, encodeSafetensors } from "./safetensors";
import type { Arrays, SavedModel } from "./saved-model";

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

/** The bytes of a model's `.wck` file. */
export function encodeModel(model: Model): Uint8Array {
  const { arrays, ...rest } = model.toSaved();
  const description = JSON.stringify(rest);
  const checksum = checksumOf(description, arrays);
  const metadata = { format: "woodchuck", version: String(FORMAT_VERSION), model: description, checksum };
  return encodeSafetensors({ metadata, arrays });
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

function checksumOf(description: string, arrays: Arrays): string {
  const checksum = new Checksum().update(encodeUtf8(description));
  for (const name of Object.keys(arrays).sort())
    checksum.update(encodeUtf8(name)).update(bytesOf(arrays[name]));
  return checksum.toString();
}
