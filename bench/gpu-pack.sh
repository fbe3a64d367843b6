#!/usr/bin/env bash
# Packs the GPU benchmark with Node and its data, for a Linux host like this one that has neither Node nor a network.
# With a folder as its argument, it fills that and makes no archive.
set -euo pipefail
cd "$(dirname "$0")/.."
pack=${1:-$(mktemp -d)}
if (($# == 0)); then trap 'rm -rf "$pack"' EXIT; else mkdir -p "$pack"; fi

npm run --silent build
npm pack --silent --pack-destination "$pack" --workspace packages --workspace apps
bundle=(npx esbuild --bundle --packages=external --format=esm --platform=node --log-level=error)
"${bundle[@]}" bench/src/gpu.ts --outfile="$pack/gpu.mjs"
cp "$(npx tsx --eval 'import("./bench/src/wiki.ts").then(({ wikiPath }) => console.log(wikiPath()))')" "$pack"
cp "$WOODCHUCK_DATA"/vectors/{analogies.txt.gz,wordsim353.tsv} "$pack"
cp "$WOODCHUCK_DATA/banking77/train.csv" "$pack/banking77.csv"
cp bench/peers/pytorch_lm.py "$pack"
for part in train valid test; do gunzip --stdout "$WOODCHUCK_DATA/ptb/$part.txt.gz" >"$pack/ptb.$part.txt"; done
strip -o "$pack/node" "$(node --print process.execPath)"

(
  cd "$pack"
  npm install --silent --prefix . --ignore-scripts ./*.tgz
  # The tuned kernels need neither TensorFlow.js nor Dawn's builds for other systems.
  rm -r ./*.tgz node_modules/@tensorflow
  # Nor does it draw reports or use a queue.
  rm -rf node_modules/{@observablehq,d3*,linkedom,umap-js,bullmq,ioredis,luxon,msgpackr*}
  find node_modules/webgpu/dist -mindepth 1 -maxdepth 1 ! -name "linux-$(node --print process.arch)" -exec rm -r {} +
)
# The check reaches inside the package, so it is put there.
"${bundle[@]}" packages/neural/scripts/check-gpu.ts '--external:#*' --outfile="$pack/node_modules/@woodchuck/neural/dist/check-gpu.js"
if (($# == 0)); then
  tar --directory "$pack" --use-compress-program 'xz -4 -T0' --create --file bench/work/gpu.tar.xz .
  du -h bench/work/gpu.tar.xz
fi
