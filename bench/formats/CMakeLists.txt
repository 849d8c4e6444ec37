find_package(benchmark REQUIRED)

set(dialects ${PROJECT_SOURCE_DIR}/tests/analysis/formats)
add_executable(format-bench read_bench.cpp ${dialects}/dialects.cpp)
target_include_directories(format-bench PRIVATE ${dialects})
target_link_libraries(format-bench PRIVATE benchline_analysis benchmark::benchmark)
