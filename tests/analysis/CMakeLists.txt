add_test_program(format-tests SOURCES formats/*.cpp LIBRARIES benchline_analysis)
