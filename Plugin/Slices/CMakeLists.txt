find_package(nlohmann_json REQUIRED)
vtk_module_add_module(VoxelCut::Slices
  CLASSES
    vtkPVVoxelCutSectionInformation
    vtkSMVoxelCutSegmentationProxy
    vtkSMVoxelCutSliceViewProxy
    vtkVoxelCutSliceView
  NOWRAP_CLASSES
    vtkVoxelCutSliceFrame
    vtkVoxelCutSlicePicture)
vtk_module_include(VoxelCut::Slices PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/Kernels>"
  "$<BUILD_INTERFACE:${VOXELCUT_GENERATED}>")
vtk_module_link(VoxelCut::Slices PRIVATE "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
get_property(target TARGET VoxelCut::Slices PROPERTY ALIASED_TARGET)
voxelcut_enable_warnings(${target})
