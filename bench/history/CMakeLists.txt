add_executable(history-replay replay_main.cpp)
target_link_libraries(history-replay PRIVATE benchline_analysis)

add_executable(history-bench report_speed.cpp)
target_link_libraries(history-bench PRIVATE benchline_bot benchmark::benchmark_main)
