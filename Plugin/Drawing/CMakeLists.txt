vtk_module_add_module(VoxelCut::Drawing
  CLASSES
    vtkSMVoxelCutDisplayDefaults
    vtkVoxelCutCompositeRepresentation
    vtkVoxelCutOutlineRepresentation
    vtkVoxelCutSurfaceRepresentation
  PRIVATE_CLASSES
    vtkVoxelCutGLBuffers
    vtkVoxelCutLegend
    vtkVoxelCutSurfaceMapper)
vtk_module_include(VoxelCut::Drawing PRIVATE "${PROJECT_SOURCE_DIR}/Kernels" "${VOXELCUT_GENERATED}")
get_property(target TARGET VoxelCut::Drawing PROPERTY ALIASED_TARGET)
voxelcut_enable_warnings(${target})
