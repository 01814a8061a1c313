cmake_minimum_required(VERSION 3.25)
project(edges C)

# An installed banyan, or with -DBANYAN_GIT=URL one that is fetched and built here.
if(BANYAN_GIT)
  include(FetchContent)
  FetchContent_Declare(banyan GIT_REPOSITORY ${BANYAN_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(banyan)
else()
  find_package(banyan 0.1 REQUIRED)
endif()

add_executable(edges edges.c)
target_link_libraries(edges PRIVATE banyan::banyan)
