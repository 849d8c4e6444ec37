#!/usr/bin/env bash
# Fuzz the result readers with libFuzzer under ASan and UBSan, for 20 seconds or as many as given
source scripts/common.sh

install_packages toolchain service fuzz
mkdir -p build-fuzz/corpus
flags=(-std=c++20 -I. -gline-tables-only '-fsanitize=fuzzer,address,undefined' -fno-sanitize-recover=all)

# compile NAME FLAG: builds the sources named on standard input as one unit, which parses each header once.
compile() {
  sed 's/.*/#include "&"/' >"build-fuzz/$1.cpp"
  ccache clang++-16 "${flags[@]}" "$2" -c "build-fuzz/$1.cpp" -o "build-fuzz/$1.o"
}

readers=(analysis/formats/*.cpp analysis/coverage/*.cpp analysis/results.cpp
  analysis/stats/descriptive.cpp tests/fuzz/read_results_fuzzer.cpp)
uses_json='nlohmann|json_values|json_fields'
# Optimising the JSON library with sanitizers would take longer than the fuzzing.
grep -lE "$uses_json" "${readers[@]}" | compile json -O0 &
grep -LE "$uses_json" "${readers[@]}" | compile text -O0
wait $!
clang++-16 "${flags[@]}" build-fuzz/{json,text}.o -lfmt -lpugixml -lz -o build-fuzz/fuzzer

build-fuzz/fuzzer build-fuzz/corpus tests/analysis/formats/fixtures -max_total_time="${1:-20}" -max_len=4096 \
  -timeout=10 -artifact_prefix=build-fuzz/ -verbosity=0 -print_final_stats=1
