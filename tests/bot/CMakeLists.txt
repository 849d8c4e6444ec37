add_test_program(store-tests THREADED SOURCES store/*.cpp LIBRARIES test_support)
