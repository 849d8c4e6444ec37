# A project of a user who has installed tdict.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

find_package(tdict 0.1 REQUIRED)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE tdict::tdict)
