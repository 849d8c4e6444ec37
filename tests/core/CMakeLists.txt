add_test_program(tdict-tests SOURCES *.cpp LIBRARIES tdict::tdict)
