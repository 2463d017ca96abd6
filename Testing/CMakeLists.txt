find_package(GTest REQUIRED)
include(GoogleTest)
# Under the GPL: a peer for tests and benchmarks, and never part of the product.
find_package(PkgConfig REQUIRED)
pkg_check_modules(Maxflow REQUIRED IMPORTED_TARGET maxflow)

set(VOXELCUT_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH
  "Real volumes for the tests, unless the environment's VOXELCUT_DATA names another folder")

function(voxelcut_add_gtest target)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE GTest::gtest_main)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/Testing")
  target_compile_definitions(${target} PRIVATE "VOXELCUT_DEFAULT_DATA=\"${VOXELCUT_DATA}\"")
  # Tests spend their time in the library, and compile much faster this way.
  target_compile_options(${target} PRIVATE -O1)
  voxelcut_enable_warnings(${target})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

add_subdirectory(Kernels)
add_subdirectory(Memory)
if(TARGET VoxelCut::Filters)
  add_library(voxelcut_segmentation_cases STATIC SegmentationCases.cxx)
  target_link_libraries(voxelcut_segmentation_cases PUBLIC VoxelCut::Filters VTK::IOImage)
  target_include_directories(voxelcut_segmentation_cases PUBLIC .)
  voxelcut_enable_warnings(voxelcut_segmentation_cases)
  add_subdirectory(Benchmarks)
  add_subdirectory(Filters)
endif()
if(VOXELCUT_PYTHON)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  include(PythonTests.cmake)
endif()
