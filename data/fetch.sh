#!/usr/bin/env sh
# Downloads the real inputs into the cache: data/fetch.sh [DATASET...]
set -eu
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT
go -C "$(dirname "$0")/.." build -o "$build/phenowalk" ./cmd/phenowalk
"$build/phenowalk" fetch "$@"
