import type { Controls, Model } from "@woodchuck/core";

interface Embedding {
  readonly redact: boolean;
  readonly tokenizer: string | Model;
  readonly featureModel?: Model | readonly Model[];
}

/** A model's file holds the models that it is built on, so its redaction is only as good as theirs. */
export function noteUnredacted(
  { redact, tokenizer, featureModel = [] }: Embedding,
  { onProgress }: Controls,
): void {
  if (!redact) return;
  for (const [name, models] of Object.entries({ tokenizer, featureModel })) {
    if (
      [models].flat().every((model) => typeof model === "string" || model.provenance.options.redact === true)
    )
      continue;
    const message = `the \`${name}\` was not trained with \`redact\` and is copied into this model, which may therefore hold e-mail addresses and long numbers from its text`;
    onProgress?.({ type: "note", message });
  }
}
