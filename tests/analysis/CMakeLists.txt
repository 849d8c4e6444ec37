find_package(ZLIB REQUIRED)

add_test_program(format-tests SOURCES formats/*.cpp coverage/*.cpp import/*.cpp LIBRARIES benchline_analysis ZLIB::ZLIB)
target_compile_definitions(format-tests PRIVATE FORMAT_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/formats/fixtures")
add_test_program(history-tests SOURCES history/*.cpp LIBRARIES benchline_analysis)
add_test_program(verdict-tests SOURCES *.cpp judge/*.cpp render/*.cpp stats/*.cpp LIBRARIES test_support)
target_compile_definitions(verdict-tests PRIVATE EXPECTED_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/render")
