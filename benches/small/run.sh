#!/usr/bin/env bash
# Weighs each crate: the CPU seconds of a clean release build, and the bytes as WebAssembly without `std`.
#
# WASM_BIN may name the folder of another Rust compiler, which has the wasm32 target.
set -euo pipefail
cd "$(dirname "$0")"
cargo fetch --quiet
build=(build --quiet --no-default-features --features)
TIMEFORMAT='%U %S'

for round in 1 2 3; do
    for choice in rayboard-default rayboard-board shakmaty-default cozy-chess; do
        rm -rf target/release
        echo "$choice $({ time cargo "${build[@]}" $choice --release; } 2>&1)"
    done
done | awk '!($1 in best) || $2 + $3 < best[$1] { best[$1] = $2 + $3 }
    END { for (name in best) printf "%s: %.1f s, %.2fx shakmaty\n", name, best[name], best[name] / best["shakmaty-default"] }'

for choice in rayboard shakmaty cozy-chess; do
    PATH=${WASM_BIN:+$WASM_BIN:}$PATH cargo "${build[@]}" $choice --profile web --target wasm32-unknown-unknown
    echo "$choice as WebAssembly: $(($(wc -c < target/wasm32-unknown-unknown/web/small.wasm) / 1000)) KB"
done
