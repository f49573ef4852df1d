cmake_minimum_required(VERSION 3.16)
project(Porch C)
find_package(Foley REQUIRED CONFIG)

foreach(kind Shared Static)
  add_executable(porch${kind} porch.c)
  target_link_libraries(porch${kind} PRIVATE Foley::${kind})
endforeach()
