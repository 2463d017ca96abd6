# Finds nanobind. Debian 12 has no package of it, so where there is none, pip puts it in the build.

set(_fetched "${PROJECT_BINARY_DIR}/nanobind")
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE _installed OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind 3 CONFIG QUIET HINTS "${_installed}" "${_fetched}/nanobind/cmake")
if(NOT nanobind_FOUND)
  message(STATUS "VoxelCut: fetching nanobind with pip")
  execute_process(COMMAND "${Python_EXECUTABLE}" -m pip install --quiet --no-deps --upgrade
    --target "${_fetched}" nanobind==3.1.0 ERROR_VARIABLE _problem)
  find_package(nanobind 3 CONFIG QUIET HINTS "${_fetched}/nanobind/cmake")
endif()
if(NOT nanobind_FOUND)
  message(FATAL_ERROR "${_problem}\nThe Python package needs nanobind 3, and pip could not fetch it. "
    "Install pip for ${Python_EXECUTABLE}, name nanobind's CMake folder in nanobind_DIR, or do without "
    "the package with VOXELCUT_PYTHON=OFF.")
endif()
