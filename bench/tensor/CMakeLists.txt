file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tensor-bench ${sources})
target_link_libraries(tensor-bench PRIVATE tdict::tdict benchmark::benchmark)
target_compile_options(tensor-bench PRIVATE $<$<CONFIG:Release>:-O2>)
