# The extension module voxelcut._kernels.
if(Python3_EXECUTABLE AND NOT Python_EXECUTABLE)
  set(Python_EXECUTABLE "${Python3_EXECUTABLE}")
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
include("${PROJECT_SOURCE_DIR}/CMake/Nanobind.cmake")

set(linking NB_STATIC)
if(SKBUILD)
  # One file then serves every Python from 3.10 on, with nanobind's own part in a package beside it.
  set(linking BACKEND_MODULE nanobind_backend)
endif()
nanobind_add_module(_kernels ${linking} NB_SUPPRESS_WARNINGS NB_DOMAIN voxelcut
  Algorithms.cxx Files.cxx Image.cxx Job.cxx Labels.cxx Measures.cxx Meshes.cxx Module.cxx Objects.cxx
  Results.cxx Unlocked.cxx)
target_link_libraries(_kernels PRIVATE VoxelCut::Kernels)
target_compile_definitions(_kernels PRIVATE "VOXELCUT_VERSION=\"${PROJECT_VERSION}\"")
# The static CUDA runtime stays apart from PyTorch's or CuPy's.
target_link_options(_kernels PRIVATE "LINKER:--exclude-libs,ALL")
set_target_properties(_kernels PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${package}")
voxelcut_enable_warnings(_kernels)
install(TARGETS _kernels LIBRARY DESTINATION "${package}")
