#!/usr/bin/env bash
# Installs Woodchuck outside the checkout, as users do, and tries it. The git install takes the last commit.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

project() { mkdir "$work/$1" && cd "$work/$1" && echo '{"private": true}' >package.json; }
install() { npm install --loglevel error "$@"; }
tarball() { echo "$work"/woodchuck-"$1"-[0-9]*.tgz; }

try_command() {
  printf 'text,label\nmy card is lost,cards\nsend money abroad,transfers\n' >tickets.csv
  npx --no woodchuck train logreg tickets.csv -o tickets.wck -q
  test "$(echo 'lost card' | npx --no woodchuck predict tickets.wck)" = cards
  node -e 'console.log("a cat purrs at a mouse\n".repeat(20000))' >corpus.txt
  npx --no woodchuck train skipgram corpus.txt -o vectors.wck --threads 2 -q
}

cd "$root"
npm pack --loglevel error --pack-destination "$work" --workspace packages --workspace apps
for file in "$work"/*.tgz; do npx publint run --strict "$file"; done

# Each library comes with only those below it, and must bundle for browsers without Node's modules.
below=()
for name in core text classic tagging neural; do
  below+=("$(tarball "$name")")
  cd "$root" && npx attw --quiet "$(tarball "$name")"
  project "$name" && install "${below[@]}"
  node --input-type=module -e "import * as all from '@woodchuck/$name'; if (!Object.keys(all).length) process.exit(1)"
  node --no-experimental-require-module -e "require('@woodchuck/$name')"
  echo "export * from '@woodchuck/$name'" | "$root/node_modules/.bin/esbuild" --bundle --format=esm --log-level=error >/dev/null
done
node -e 'require("@woodchuck/neural").trainSkipgram(["a cat purrs\n".repeat(50000)], { threads: 2 }).then((vectors) => console.log(vectors.size, "words from CommonJS"))'

project tarballs && install "$work"/*.tgz && try_command
project git && install "git+file://$root" && try_command
echo 'Every install works.'
