cmake_minimum_required(VERSION 3.10)
project(old_program C)

find_package(PkgConfig REQUIRED)
find_package(GLUT REQUIRED)
pkg_check_modules(WAVELIST_GLM REQUIRED IMPORTED_TARGET wavelist-glm)

add_executable(client old_program.c)
target_link_libraries(client PRIVATE PkgConfig::WAVELIST_GLM GLUT::GLUT)
