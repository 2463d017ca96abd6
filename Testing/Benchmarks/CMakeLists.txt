find_package(nlohmann_json REQUIRED)

add_executable(voxelcut_bench IsosurfaceBenchmark.cxx Main.cxx Report.cxx)
target_link_libraries(voxelcut_bench PRIVATE
  VoxelCut::Filters VTK::FiltersCore nlohmann_json::nlohmann_json)
voxelcut_enable_warnings(voxelcut_bench)
