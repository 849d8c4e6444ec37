file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tensor-bench ${sources})
target_link_libraries(tensor-bench PRIVATE tdict::tdict benchmark::benchmark)
target_compile_options(tensor-bench PRIVATE $<$<CONFIG:Release>:-O2>)

# Set by `./dev tdict-bench` and `./dev tdict-check`.
set(TDICT_TORCH_PREFIX "" CACHE PATH "A conda environment with PyTorch, to build libtorch-peer against")
if(TDICT_TORCH_PREFIX)
  file(GLOB peer_sources CONFIGURE_DEPENDS peers/*.cpp)
  add_executable(libtorch-peer EXCLUDE_FROM_ALL ${peer_sources})
  target_include_directories(libtorch-peer SYSTEM PRIVATE ${TDICT_TORCH_PREFIX}/include)
  target_link_libraries(libtorch-peer PRIVATE
    tdict::tdict ${TDICT_TORCH_PREFIX}/lib/libtorch_cpu.so ${TDICT_TORCH_PREFIX}/lib/libc10.so)
  # libtorch needs the environment's newer libstdc++, which the run path finds.
  target_link_options(libtorch-peer PRIVATE LINKER:--allow-shlib-undefined)
  target_compile_options(libtorch-peer PRIVATE -O2)
endif()
