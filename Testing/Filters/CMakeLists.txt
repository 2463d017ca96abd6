voxelcut_add_gtest(voxelcut_filter_tests
  Support.cxx
  TestAgainstFlyingEdges.cxx
  TestClosedSurface.cxx
  TestDescriptions.cxx
  TestErrors.cxx
  TestGrabCut.cxx
  TestGrabCutQuality.cxx
  TestImprove.cxx
  TestMedian.cxx
  TestMeshReport.cxx
  TestPipeline.cxx
  TestSources.cxx)
target_link_libraries(voxelcut_filter_tests PRIVATE
  voxelcut_segmentation_cases VTK::FiltersCore VTK::IOGeometry VTK::ImagingGeneral VTK::IOXML VTK::RenderingCore)

# A host that loads the filters as ParaView does, and exits while they are still in use.
add_library(voxelcut_exit_module MODULE ExitModule.cxx)
target_link_libraries(voxelcut_exit_module PRIVATE VoxelCut::Filters)
add_executable(voxelcut_exit_host ExitHost.cxx)
find_package(Threads REQUIRED)
target_link_libraries(voxelcut_exit_host PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
voxelcut_enable_warnings(voxelcut_exit_module)
voxelcut_enable_warnings(voxelcut_exit_host)
foreach(backend CPU CUDA)
  add_test(NAME Exit.WithAnOutputAlive/${backend}
    COMMAND voxelcut_exit_host $<TARGET_FILE:voxelcut_exit_module> ${backend})
  set_tests_properties(Exit.WithAnOutputAlive/${backend} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
