#!/usr/bin/env bash
# Builds @tensorflow/tfjs-node against conda-forge's libtensorflow, in a folder that `npm ci` leaves alone.
# Prints the value for SAYONCE_TFJS_NODE. Needs micromamba and a C++ compiler.
set -euo pipefail

prefix="${1:-.tools/tfjs-node}"
mkdir -p "$prefix"
prefix="$(cd "$prefix" && pwd)"
package="$prefix/node_modules/@tensorflow/tfjs-node"

if [ ! -f "$package/lib/napi-v8/tfjs_binding.node" ]; then
  {
    micromamba create -y -q -p "$prefix/libtensorflow" -c conda-forge 'libtensorflow=2.8.0=cpu*'
    npm install --prefix "$prefix" --ignore-scripts --no-audit --no-fund @tensorflow/tfjs-node@4.22.0
    cd "$package"
    mkdir -p deps
    ln -sfn "$prefix/libtensorflow/include" deps/include
    ln -sfn "$prefix/libtensorflow/lib" deps/lib
    # Node's own headers spare node-gyp a download.
    node_prefix="$(node -p 'path.resolve(process.execPath, "../..")')"
    if [ -f "$node_prefix/include/node/node_api.h" ]; then export npm_config_nodedir="$node_prefix"; fi
    # shellcheck disable=SC2016
    npm exec -c 'node-gyp rebuild --silent --module_name=tfjs_binding --module_path="$PWD/lib/napi-v8" --napi_build_version=8'
  } >&2
fi
echo "$package"
