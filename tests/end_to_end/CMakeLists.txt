add_test_program(end-to-end-tests SOURCES *.cpp LIBRARIES test_support)
target_compile_definitions(end-to-end-tests PRIVATE CXX_COMPILER="${CMAKE_CXX_COMPILER}")
add_dependencies(end-to-end-tests benchline benchline-server fake-bench fake-github)
