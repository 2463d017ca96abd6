find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)
find_package(BZip2 REQUIRED)

voxelcut_add_gtest(voxelcut_kernel_tests
  TestBackendChoice.cxx
  TestBlockPool.cxx
  TestCaseTable.cxx
  TestCoding.cxx
  TestComponents.cxx
  TestDamagedDicom.cxx
  TestDamagedScans.cxx
  TestEnergy.cxx
  TestGridCut.cxx
  TestIsosurface.cxx
  TestLabels.cxx
  TestMachine.cxx
  TestMedian.cxx
  TestMesh.cxx
  TestNote.cxx
  TestNrrd.cxx
  TestPhantom.cxx
  TestPrior.cxx
  TestSlabs.cxx
  TestStructures.cxx
  TestTopology.cxx)
target_link_libraries(voxelcut_kernel_tests PRIVATE
  VoxelCut::Kernels PkgConfig::Maxflow TBB::tbb hwy::hwy TIFF::TIFF ZLIB::ZLIB BZip2::BZip2)
