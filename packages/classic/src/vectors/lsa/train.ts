import { OptionError, resolveOptions } from "@woodchuck/core";
import { type CooccurrenceData, learnFromCooccurrences } from "../cooccurrence/pipeline";
import { weightedRows } from "../cooccurrence/weighted-rows";
import { DenseWordVectors } from "../dense-word-vectors";
import { noAssociations, ppmiWeigher } from "../ppmi/ppmi";
import { type LsaOptions, lsaOptions } from "./options";
import { randomizedSvd } from "./svd/randomized-svd";
import { tfidfWeigher } from "./tfidf";

/** Trains dense word vectors by latent semantic analysis: the truncated SVD, UΣVᵀ, of a PPMI or TF-IDF matrix. */
export async function trainLsa(
  data: CooccurrenceData,
  { onProgress, signal, ...given }: LsaOptions = {},
): Promise<DenseWordVectors> {
  const settings = resolveOptions(lsaOptions, given);
  const controls = { onProgress, signal };
  const { context, dim, singularPower } = settings;
  const weighting =
    settings.weighting !== "auto" ? settings.weighting : context === "document" ? "tfidf" : "ppmi";
  if (weighting === "tfidf" && context !== "document")
    throw new OptionError("`weighting` tfidf goes only with `context` document");

  return learnFromCooccurrences(
    data,
    settings,
    controls,
    async ({ counts, corpus, preprocessor, workspace, provenance }) => {
      const tfidf = weighting === "tfidf" ? tfidfWeigher(counts) : undefined;
      const blocks = weightedRows(counts, tfidf?.weigh ?? ppmiWeigher(counts, settings), controls);
      const { singularValues, leftVectors } = await randomizedSvd(
        { ...counts, ...settings, blocks, rank: dim },
        workspace,
        controls,
      );
      const rank = singularValues.length;
      if (rank === 0) throw noAssociations();
      if (rank < dim)
        onProgress?.({
          type: "note",
          message: `the matrix has rank ${rank}, so the vectors have ${rank} numbers and not ${dim}`,
        });

      const scales = Float32Array.from(singularValues, (value) => value ** singularPower);
      scaleColumns(leftVectors, scales);
      // A document d folds in as Uᵀd, which for a document of the training text is its row of VΣ.
      const termWeighting = tfidf && {
        weights: tfidf.idfs,
        logCounts: true,
        columnScales: scales.map((scale) => 1 / scale),
      };
      const origin = provenance(
        "lsa",
        { singularValues: singularValues.map((value) => Number(value.toPrecision(6))) },
        { weighting, dim: rank },
      );
      return new DenseWordVectors(corpus.vocabulary, leftVectors, preprocessor, origin, { termWeighting });
    },
  );
}

function scaleColumns(matrix: Float32Array, scales: Float32Array): void {
  for (let start = 0; start < matrix.length; start += scales.length)
    for (let column = 0; column < scales.length; column++) matrix[start + column] *= scales[column];
}
