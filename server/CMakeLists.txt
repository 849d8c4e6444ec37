set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)

benchline_layer(server)
target_link_libraries(benchline_server PUBLIC benchline_bot PRIVATE Boost::url spdlog::spdlog Threads::Threads)

add_executable(benchline-server main.cpp)
target_link_libraries(benchline-server PRIVATE benchline_server)
