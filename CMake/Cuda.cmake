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

if(VOXELCUT_EVERY_GPU)
  # Turing to Blackwell, and PTX for whatever comes later. Code also runs on higher minor versions.
  set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90-real 100-real 120)
elseif(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
    OUTPUT_VARIABLE _gpus ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" _gpus "${_gpus}")
  string(REPLACE "." "" _gpus "${_gpus}")
  list(REMOVE_DUPLICATES _gpus)
  list(FILTER _gpus EXCLUDE REGEX "^([1-6].|7[0-4])$")
  if(NOT _gpus)
    # The driver compiles PTX at the first use, for whichever GPU it finds.
    set(_gpus 75-virtual)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${_gpus} CACHE STRING "GPU architectures")
endif()
execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-code OUTPUT_VARIABLE _known ERROR_QUIET)
if(_known AND NOT _known MATCHES "sm_100" AND CMAKE_CUDA_ARCHITECTURES)
  # Before 12.8, a toolkit knows no GPU after Hopper, whose PTX then serves them.
  list(TRANSFORM CMAKE_CUDA_ARCHITECTURES REPLACE "^1[0-9][0-9].*" 90)
  list(REMOVE_DUPLICATES CMAKE_CUDA_ARCHITECTURES)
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
