add_test_program(format-tests SOURCES formats/*.cpp LIBRARIES benchline_analysis)
add_test_program(history-tests SOURCES history/*.cpp LIBRARIES benchline_analysis)
