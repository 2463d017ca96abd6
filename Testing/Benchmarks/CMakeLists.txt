find_package(nlohmann_json REQUIRED)

add_executable(voxelcut_bench
  AutomaticBenchmark.cxx CutBenchmark.cxx GrabCutBenchmark.cxx
  ImproveBenchmark.cxx IsosurfaceBenchmark.cxx Main.cxx QualityReport.cxx Report.cxx
  ScanBenchmark.cxx Volumes.cxx)
target_link_libraries(voxelcut_bench PRIVATE
  voxelcut_segmentation_cases VoxelCut::Kernels PkgConfig::Maxflow VTK::FiltersCore VTK::ImagingGeneral
  VTK::IOGeometry nlohmann_json::nlohmann_json)
voxelcut_enable_warnings(voxelcut_bench)
