cmake_minimum_required(VERSION 3.25)
project(Benchline VERSION 0.1.0 LANGUAGES CXX)

option(BENCHLINE_SERVICE "Build benchline and benchline-server" ${PROJECT_IS_TOP_LEVEL})
option(BENCHLINE_BENCHMARKS "Build the benchmark programs" ${PROJECT_IS_TOP_LEVEL})
option(BENCHLINE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Toolchain.cmake)
endif()

add_subdirectory(core)

if(BENCHLINE_SERVICE)
  include(cmake/Layer.cmake)
  add_subdirectory(analysis)
endif()
if(BENCHLINE_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(BENCHLINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
