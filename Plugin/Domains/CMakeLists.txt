vtk_module_add_module(VoxelCut::Domains
  CLASSES
    vtkPVGreyLevelsInformation
    vtkPVImageAxesInformation
    vtkSMVoxelCutIsovalueDomain
    vtkSMVoxelCutWriterDefaults
    vtkSMVoxelCutLabelArrayDomain
    vtkSMVoxelCutSurfaceDomain)
get_property(target TARGET VoxelCut::Domains PROPERTY ALIASED_TARGET)
voxelcut_enable_warnings(${target})
