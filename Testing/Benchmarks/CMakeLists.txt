find_package(nlohmann_json REQUIRED)

add_executable(voxelcut_bench
  AutomaticBenchmark.cxx CutBenchmark.cxx GrabCutBenchmark.cxx
  ImproveBenchmark.cxx IsosurfaceBenchmark.cxx LabelBenchmark.cxx Main.cxx QualityReport.cxx Report.cxx
  ScanBenchmark.cxx Volumes.cxx)
target_link_libraries(voxelcut_bench PRIVATE
  voxelcut_segmentation_cases VoxelCut::Kernels PkgConfig::Maxflow VTK::FiltersCore VTK::ImagingGeneral
  VTK::IOGeometry nlohmann_json::nlohmann_json)
# The optimiser would spend its time on JSON. Only the cuts have timed code of their own.
target_compile_options(voxelcut_bench PRIVATE -O1)
target_precompile_headers(voxelcut_bench PRIVATE <nlohmann/json.hpp> <vtkImageData.h>)
set_source_files_properties(CutBenchmark.cxx PROPERTIES
  COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
voxelcut_enable_warnings(voxelcut_bench)
