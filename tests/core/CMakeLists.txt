find_package(hwy REQUIRED)

add_test_program(tdict-tests SOURCES *.cpp LIBRARIES tdict::tdict hwy::hwy)
add_test_program(tdict-thread-tests THREADED SOURCES threads/*.cpp support.cpp LIBRARIES tdict::tdict)

include(guide/extract.cmake)
extract_examples(${PROJECT_SOURCE_DIR}/docs/tdict.md ${CMAKE_CURRENT_BINARY_DIR}/guide_test.cpp)
target_sources(tdict-tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/guide_test.cpp)
target_include_directories(tdict-tests PRIVATE .)
# It redefines assert, which must not reach other files.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/guide_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_test(NAME Package.AProgramFindsTheInstalledLibrary
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/check.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER} ${BENCHLINE_SANITIZE})

# tdict's half of `./dev tdict-check`.
add_executable(tdict-peer-cases EXCLUDE_FROM_ALL peers/cases.cpp)
target_link_libraries(tdict-peer-cases PRIVATE tdict::tdict)
target_compile_options(tdict-peer-cases PRIVATE -O0)
