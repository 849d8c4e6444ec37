find_package(Boost 1.81 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

benchline_layer(analysis)
target_link_libraries(benchline_analysis
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE Boost::headers pugixml::pugixml tomlplusplus::tomlplusplus ZLIB::ZLIB)
