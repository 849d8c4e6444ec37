find_package(hwy REQUIRED)

add_test_program(tdict-tests SOURCES *.cpp LIBRARIES tdict::tdict hwy::hwy)
add_test_program(tdict-thread-tests THREADED SOURCES threads/*.cpp support.cpp LIBRARIES tdict::tdict)

# tdict's half of `./dev tdict-check`.
add_executable(tdict-peer-cases EXCLUDE_FROM_ALL peers/cases.cpp)
target_link_libraries(tdict-peer-cases PRIVATE tdict::tdict)
target_compile_options(tdict-peer-cases PRIVATE -O0)
