# Sets VOXELCUT_HAS_CUDA, and enables the language if it is true.

set(VOXELCUT_HAS_CUDA FALSE)
if(VOXELCUT_CUDA STREQUAL "AUTO")
  # Searched on every run, so that a toolkit installed later is picked up.
  find_program(VOXELCUT_NVCC NAMES "$ENV{CUDACXX}" nvcc PATHS /usr/local/cuda/bin NO_CACHE)
  if(CMAKE_CUDA_COMPILER OR VOXELCUT_NVCC)
    set(VOXELCUT_HAS_CUDA TRUE)
    if(NOT CMAKE_CUDA_COMPILER)
      set(CMAKE_CUDA_COMPILER "${VOXELCUT_NVCC}")
    endif()
  endif()
  set(_reason "nvcc was not found")
else()
  set(VOXELCUT_HAS_CUDA "${VOXELCUT_CUDA}")
  set(_reason "VOXELCUT_CUDA is OFF")
endif()

if(NOT VOXELCUT_HAS_CUDA)
  message(NOTICE "VoxelCut: building without CUDA, because ${_reason}. Filters will run on the CPU.")
  return()
endif()

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  # Turing to Hopper, and PTX for whatever comes later. The code for 8.0 also runs on 8.6 and 8.9.
  set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90 CACHE STRING "GPU architectures")
endif()
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
# Static, so that the plugin loads on a machine without a driver.
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
enable_language(CUDA)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.0)
  message(FATAL_ERROR "VoxelCut needs CUDA 12.0 or later, but ${CMAKE_CUDA_COMPILER} is "
    "${CMAKE_CUDA_COMPILER_VERSION}. Name a newer nvcc in CUDACXX, or set VOXELCUT_CUDA=OFF.")
endif()
find_package(CUDAToolkit REQUIRED)
message(STATUS "VoxelCut: CUDA ${CMAKE_CUDA_COMPILER_VERSION} for ${CMAKE_CUDA_ARCHITECTURES}")
