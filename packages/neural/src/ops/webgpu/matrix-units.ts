/** Dawn's experimental matrix instructions, and what their shaders use besides. */
export const MATRIX_FEATURES = [
  "chromium-experimental-subgroup-matrix",
  "shader-f16",
  "subgroups",
] as GPUFeatureName[];

export const MATRIX_DIRECTIVES = `enable f16;
enable subgroups;
enable chromium_experimental_subgroup_matrix;
diagnostic(off, chromium.subgroup_matrix_uniformity);
`;

/** The constants of the same names in shaders/tensor/halves.wgsl. */
export type MatrixUnits = Readonly<
  Record<"SIDE" | "SUBGROUP" | "DOWN" | "ACROSS" | "ROWS" | "COLUMNS" | "SLAB", number>
>;

interface MatrixInfo extends GPUAdapterInfo {
  readonly subgroupMatrixConfigs?: Iterable<
    Record<"componentType" | "resultComponentType", string> & Record<"M" | "N" | "K", number>
  >;
}

/** Its units that multiply 16-bit squares into 32-bit sums, if its subgroups have one size. */
export function matrixUnitsOf({ features, info }: GPUAdapter): MatrixUnits | undefined {
  const { subgroupMinSize, subgroupMaxSize, subgroupMatrixConfigs = [] }: MatrixInfo = info;
  if (!MATRIX_FEATURES.every((name) => features.has(name))) return undefined;
  const square = [...subgroupMatrixConfigs].find(
    ({ componentType, resultComponentType, M, N, K }) =>
      componentType === "f16" && resultComponentType === "f32" && M === N && N === K,
  );
  if (!square || !subgroupMaxSize || subgroupMinSize !== subgroupMaxSize) return undefined;
  const SIDE = square.M;
  return {
    SIDE,
    SUBGROUP: subgroupMaxSize,
    DOWN: 2,
    ACROSS: 4,
    ROWS: 8 * SIDE,
    COLUMNS: 8 * SIDE,
    SLAB: 2 * SIDE,
  };
}
