find_package(benchmark REQUIRED)

add_subdirectory(tensor)
if(BENCHLINE_SERVICE)
  add_subdirectory(formats)
  add_subdirectory(history)
  add_subdirectory(paired)
endif()
