#!/usr/bin/env bash
# Regenerates package parser from PPL.g4. `./build.sh generate` runs it with antlr-ng on PATH.
set -euo pipefail
raw=$(mktemp -d)
trap 'rm -rf "$raw"' EXIT

antlr-ng -Dlanguage=Go --package parser --generate-listener false --warnings-are-errors -o "$raw" PPL.g4
for file in "$raw"/*.go; do
  {
    printf '// Code generated from PPL.g4 by antlr-ng. DO NOT EDIT.\n\n'
    # ANTLR keeps a label in use by an unreachable goto, which go vet rejects. Move it to the label.
    sed -e '/goto errorExit \/\/ Trick/d' -e 's/^errorExit:/goto errorExit; &/' "$file" |
      # The end of its set-up becomes readATN, which interpreter.go calls when it must.
      sed -e 's/^[[:space:]]*deserializer := /}; func readATN() { staticData := \&PPLParserStaticData; &/'
  } | gofmt >"parser/$(basename "$file")"
done
