#!/usr/bin/env bash
# Builds, serves and checks PPL Playground. It needs Go and Node, and installs the rest.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<USAGE
usage: ./build.sh [COMMAND]
  (none)     build everything into web/dist
  wasm       build only the engine, web/dist/ppl.wasm
  exporter   build only the exporters, web/dist/ppl-export.wasm
  web        build only the JavaScript and the page
  samples    build only the sample tables
  serve      build, then serve web/dist on loopback (PORT, default 8080)
  test       build, then run the Go, WebAssembly, Node and browser tests
  test-page  go through the last build's page feature by feature, in Chromium
  test-browsers
             try the last build's main paths in Firefox and WebKit, which apt-get installs
  test-backends
             run exported queries on DataFusion and Spark, which micromamba installs
  test-limits
             take the last build to the limits that need gigabytes of memory
  test-package
             install the last build as a package, from a tarball and from git
  test-sites test the last build's embed in sites that Jekyll and Docusaurus build, which it installs
  lint       run golangci-lint, Biome and tsc
  bench      time the engine against DuckDB-Wasm; name parts to run only those
  compare    compare the last build's answers with those of the cluster at URL; alone, list the options
  screenshot retake the README's picture of the page
  generate   regenerate the parser from its grammar, and the manual's declared parts
USAGE
}

readonly dist=web/dist
readonly wasm_budget=3800000 # bytes, gzipped; only CI enforces it, since sizes vary with the version of Go
readonly golangci_version=2.12.2
readonly duckdb_version=1.32.0
readonly docusaurus=(@docusaurus/{core,plugin-content-docs,theme-classic}@3.10.2 @mdx-js/react@3.1.1 react{,-dom}@19.3.1)
readonly backends=(datafusion=44.0.0 pyspark=4.1.2 python=3.12 openjdk=21)
readonly slow_node_test=(node --test --test-timeout=600000 --test-reporter=spec)
readonly tools=${XDG_CACHE_HOME:-$HOME/.cache}/ppl-playground

export GOFLAGS="-trimpath ${GOFLAGS:-}"
export PATH=$PWD/node_modules/.bin:$PATH

fail() {
  echo "build.sh: $*" >&2
  exit 1
}

for_wasm() { GOOS=js GOARCH=wasm "$@"; }

# Node 20 cannot run TypeScript by itself.
run_typescript() { exec node --input-type=module --eval "$(esbuild "$1" --bundle --packages=external --platform=node --format=esm)" -- "${@:2}"; }

# Versions are pinned exactly, so `npm ls` fails when what is installed is stale.
need_packages() {
  npm ls --include=dev >/dev/null 2>&1 || npm ci --include=dev --ignore-scripts --no-audit --no-fund
}

chromium_path() {
  node --input-type=module --eval "
    import { findChromium } from './web/test/chromium.mjs';
    console.log(findChromium() ?? '');"
}

apt_install() {
  [[ $EUID == 0 ]] && command -v apt-get >/dev/null && apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$@" >/dev/null
}

need_chromium() {
  [[ -n $(chromium_path) ]] && return
  apt_install chromium && return
  playwright-core install --no-shell chromium || fail "cannot install Chromium; put it on PATH, or set CHROMIUM to its path"
}

# One browser test builds a site with MkDocs. It is skipped without it, except in CI.
need_mkdocs() {
  command -v mkdocs >/dev/null && return
  apt_install --no-install-recommends mkdocs && return
  echo "build.sh: cannot install MkDocs; put mkdocs on PATH to run its test" >&2
}

# conda-forge's build installs in seconds, where compiling takes minutes.
need_golangci() {
  local prefix=$tools/golangci-lint-$golangci_version
  golangci=$prefix/bin/golangci-lint
  [[ -x $golangci ]] && return
  command -v micromamba >/dev/null &&
    micromamba create -qy -p "$prefix" -c conda-forge "golangci-lint=$golangci_version" && return
  GOFLAGS='' GOBIN=$prefix/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$golangci_version"
}

# These run once for a query, not once for a row, so inlining them would mostly make the engine larger.
readonly cold_packages=(
  fmt reflect encoding/json os regexp/syntax runtime/metrics github.com/google/flatbuffers/... github.com/apache/arrow-go/v18/arrow/internal/...
  ppl-playground/core{,/internal/{diag,kernel/asm,catalog/mapping,command,foreign,syntax/parser,bind/...,optimize,assist,trace,role,export/...}}
)

wasm_flags=()
for package in "${cold_packages[@]}"; do wasm_flags+=("-gcflags=$package=-l"); done

# The arguments after the file are a Go command, such as `build`, and the package.
compile_module() {
  local file=$1 command=("${@:2:$#-2}") package=${!#}
  rm -f "$file"
  for_wasm go "${command[@]}" -buildvcs=false -ldflags='-s -w' "${wasm_flags[@]}" -o "$file" "$package"
  go run ./wasm/compact "$file"
}

build_exporter() { compile_module $dist/ppl-export.wasm build -tags=export ./wasm; }

build_wasm() {
  compile_module $dist/ppl.wasm build ./wasm
  local raw gzipped
  raw=$(wc -c <$dist/ppl.wasm)
  gzipped=$(gzip -c $dist/ppl.wasm | wc -c)
  awk "BEGIN { printf \"ppl.wasm: %.2f MB, %.2f MB gzip (budget %.2f MB)\n\", $raw / 1e6, $gzipped / 1e6, $wasm_budget / 1e6 }"
  ((gzipped <= wasm_budget)) || [[ -z ${CI:-} ]] || fail "ppl.wasm is over its size budget"
}

build_web() {
  need_packages
  (run_typescript web/build.ts)
}

build_samples() {
  mkdir -p $dist/samples
  go run ./samples/generate $dist/samples
}

build_all() {
  build_wasm
  build_exporter
  build_samples
  build_web
}

need_build() {
  [[ -f $dist/ppl.js && -f $dist/embed.js ]] || build_all
  need_packages
}

# The page lists its files by hash, so a browser would keep the old ones until that list is made again.
build_part() {
  "build_$1"
  [[ ! -f $dist/offline.json ]] || build_web
}

serve() {
  build_all
  run_typescript web/serve.ts
}

# The engine's own flags let these tests reuse its compiled packages. `lint` does the vetting.
go_test_in_wasm() { for_wasm go test -vet=off "${wasm_flags[@]}" -exec "node '$PWD/web/test/go-exec.mjs'" "$@"; }

run_tests() {
  build_all
  need_chromium
  need_mkdocs
  go test -vet=off ./...
  node $dist/cli.js check README.md docs --strict --now '2025-03-15 12:30:45'
  go_test_in_wasm ./core/internal/kernel/...
  go_test_in_wasm ./core -run KernelsChangeNoAnswer -rapid.checks=40
  node --test --test-concurrency=2 --test-timeout=300000 --test-reporter=spec web/test/*.test.mjs
}

need_other_browsers() {
  local packages=(firefox-esr webkit2gtk-driver xvfb xauth)
  { [[ -n ${FIREFOX:-} ]] || command -v firefox-esr || command -v firefox; } >/dev/null &&
    command -v WebKitWebDriver >/dev/null && command -v xvfb-run >/dev/null && return
  apt_install --no-install-recommends "${packages[@]}" || fail "test-browsers needs Debian's ${packages[*]}, or their like on PATH"
}

test_browsers() {
  need_build
  need_other_browsers
  xvfb-run --auto-servernum "${slow_node_test[@]}" web/test/other-browsers/*.test.mjs
}

# Arguments go to the test: -pipelines=N, -test.short, and then the only targets to check.
test_backends() {
  local prefix
  prefix=$tools/backends-$(cksum <<<"${backends[*]}" | cut -d' ' -f1)
  if [[ ! -x $prefix/bin/spark-submit ]]; then
    command -v micromamba >/dev/null || fail "test-backends needs micromamba, to install ${backends[*]} from conda-forge"
    micromamba create -qy -p "$prefix" --override-channels -c conda-forge "${backends[@]}"
  fi
  PATH=$prefix/bin:$PATH JAVA_HOME=$prefix/lib/jvm go test ./core/export -run Backends -count=1 -timeout=30m -v -args -python="$prefix/bin/python" "$@"
}

# Docusaurus is a thousand packages, so it is installed here alone, and not among the project's.
test_sites() {
  need_build
  need_chromium
  command -v jekyll >/dev/null || apt_install --no-install-recommends jekyll || fail "cannot install Jekyll; put jekyll on PATH"
  local prefix
  prefix=$tools/docusaurus-$(cksum <<<"${docusaurus[*]}" | cut -d' ' -f1)
  [[ -x $prefix/node_modules/.bin/docusaurus ]] ||
    npm install --prefix "$prefix" --ignore-scripts --no-audit --no-fund "${docusaurus[@]}"
  DOCUSAURUS_MODULES=$prefix/node_modules "${slow_node_test[@]}" web/test/sites/*.test.mjs
}

# Runs a folder of web/test that is too slow for `test`, on the last build. Further arguments go to Node.
test_folder() {
  need_build
  need_chromium
  "${slow_node_test[@]}" "${@:2}" "web/test/$1"/*.test.mjs
}

lint() {
  need_packages
  need_golangci
  biome ci --config-path=.biome.json --error-on-warnings
  tsc -p web
  "$golangci" run --allow-parallel-runners ./...
  for_wasm "$golangci" run --allow-parallel-runners ./wasm/... ./core ./core/internal/kernel/...
  for_wasm "$golangci" run --allow-parallel-runners --build-tags=export ./wasm
}

# DuckDB-Wasm is 150 MB, so it is installed here alone, and not among the project's packages.
bench() {
  build_all
  need_chromium
  local prefix=$tools/duckdb-wasm-$duckdb_version
  export DUCKDB_DIST=$prefix/node_modules/@duckdb/duckdb-wasm/dist CORE_TESTS=$prefix/core.test.wasm PARTS="$*"
  [[ -d $DUCKDB_DIST ]] || npm install --prefix "$prefix" --ignore-scripts --no-audit --no-fund "@duckdb/duckdb-wasm@$duckdb_version"
  [[ ${PARTS:-planning} != *planning* ]] || compile_module "$CORE_TESTS" test -c ./core
  CHROMIUM=$(chromium_path) run_typescript web/bench/main.ts
}

compare() {
  need_build
  run_typescript web/compare/main.ts "$@"
}

screenshot() {
  build_all
  need_chromium
  node web/test/screenshot.mjs docs/screenshot.png
}

generate() {
  need_packages
  go generate ./core/internal/syntax/...
  go test ./core -run Pages -rewrite
}

for program in go node npm; do
  command -v $program >/dev/null || fail "$program is not on PATH"
done

case ${1:-all} in
  all | web) "build_${1:-all}" ;;
  wasm | exporter | samples) build_part "$1" ;;
  serve | lint | screenshot | generate) "$1" ;;
  test) run_tests ;;
  test-page) test_folder page --test-concurrency=2 ;;
  test-browsers) test_browsers ;;
  test-limits) test_folder large ;;
  test-package) test_folder package ;;
  test-sites) test_sites ;;
  test-backends) test_backends "${@:2}" ;;
  bench | compare) "$@" ;;
  help | -h | --help) usage ;;
  *) usage >&2 && exit 2 ;;
esac
