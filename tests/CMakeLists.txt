find_package(GTest REQUIRED)
include(GoogleTest)

# What `./dev test-threads` builds.
add_custom_target(threaded-tests)

# add_test_program(NAME [THREADED] SOURCES glob... LIBRARIES target...)
function(add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg THREADED "" "SOURCES;LIBRARIES")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  # Optimising test bodies costs far more time than it saves.
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  if(arg_THREADED)
    add_dependencies(threaded-tests ${name})
    set(labels PROPERTIES LABELS threaded)
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 ${labels})
endfunction()

add_subdirectory(core)
if(BENCHLINE_SERVICE)
  add_subdirectory(support)
  add_subdirectory(analysis)
  add_subdirectory(bot)
  add_subdirectory(end_to_end)
endif()
