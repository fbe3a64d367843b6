#!/usr/bin/env bash
# Packs the GPU benchmark with Node and its data, for a Linux host like this one that has neither Node nor a network.
set -euo pipefail
cd "$(dirname "$0")/.."
pack=$(mktemp -d)
trap 'rm -rf "$pack"' EXIT

npm run --silent build
npm pack --silent --pack-destination "$pack" --workspace packages --workspace apps
npx esbuild bench/src/gpu.ts --format=esm --log-level=error --outfile="$pack/gpu.mjs"
cp "$(npx tsx --eval 'import("./bench/src/wiki.ts").then(({ wikiPath }) => console.log(wikiPath()))')" "$pack"
cp "$WOODCHUCK_DATA"/vectors/{analogies.txt.gz,wordsim353.tsv} "$pack"
strip -o "$pack/node" "$(node --print process.execPath)"

(
  cd "$pack"
  npm install --silent --prefix . --ignore-scripts ./*.tgz
  # The tuned kernels need neither TensorFlow.js nor Dawn's builds for other systems.
  rm -r ./*.tgz node_modules/@tensorflow
  find node_modules/webgpu/dist -mindepth 1 -maxdepth 1 ! -name "linux-$(node --print process.arch)" -exec rm -r {} +
)
tar --directory "$pack" --use-compress-program 'xz -4 -T0' --create --file bench/work/gpu.tar.xz .
du -h bench/work/gpu.tar.xz
