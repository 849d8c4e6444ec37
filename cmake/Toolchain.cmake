# Compiler, linker and cache settings for builds of this repository on its own.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 raises this on ordinary std::string code.
  add_compile_options(-Wno-restrict)
endif()

set(BENCHLINE_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")
if(BENCHLINE_SANITIZE)
  add_compile_options(-fsanitize=${BENCHLINE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${BENCHLINE_SANITIZE})
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # Relative paths let a second checkout, such as the baseline's worktree, share the cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD AND BENCHLINE_SANITIZE)
  add_link_options(-fuse-ld=mold)
endif()
