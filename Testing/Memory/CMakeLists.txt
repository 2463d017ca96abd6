# A program of its own, because it takes over the allocation functions.
voxelcut_add_gtest(voxelcut_memory_tests Allocations.cxx TestEndurance.cxx TestFailingAllocations.cxx)
target_link_libraries(voxelcut_memory_tests PRIVATE VoxelCut::Kernels)
target_link_options(voxelcut_memory_tests PRIVATE "LINKER:--wrap=posix_memalign,--wrap=free")
if(VOXELCUT_HAS_CUDA)
  target_sources(voxelcut_memory_tests PRIVATE TestDeviceSharing.cxx)
  target_compile_definitions(voxelcut_memory_tests PRIVATE VOXELCUT_HAS_CUDA)
  target_link_libraries(voxelcut_memory_tests PRIVATE CUDA::cudart_static)
  target_link_options(voxelcut_memory_tests PRIVATE
    "LINKER:--wrap=cudaMalloc,--wrap=cudaFree,--wrap=cudaHostRegister")
endif()
