add_executable(mixed-bench mixed_bench.cpp)
target_link_libraries(mixed-bench PRIVATE benchmark::benchmark)
target_compile_options(mixed-bench PRIVATE $<$<CONFIG:Release>:-O2>)
