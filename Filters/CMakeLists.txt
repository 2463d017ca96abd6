vtk_module_add_module(VoxelCut::Filters
  CLASSES
    vtkConcretePhantom
    vtkGPUGrabCut
    vtkGPULabelSurfaces
    vtkGPUMarchingCubes
    vtkGPUMeasure
    vtkGPUMedian
    vtkGPUSegmentation
    vtkGPUSimplify
    vtkGPUThickness
    vtkGreyLevels
    vtkMaskSlice
    vtkScanMesher
    vtkScanReader
    vtkScanWriter
    vtkSurfaceWriter
    vtkVoxelCutRuntime
    vtkVoxelCutSpecimenFilter
    vtkVoxelCutWriter
  NOWRAP_CLASSES
    vtkVoxelCutExecution
  PRIVATE_CLASSES
    Conversion/vtkVoxelCutArrays
    Conversion/vtkVoxelCutBlanking
    Pipeline/vtkVoxelCutBlocks
    Pipeline/vtkVoxelCutContourRun
    Conversion/vtkVoxelCutDescription
    Conversion/vtkVoxelCutDrawing
    Pipeline/vtkVoxelCutEditorRun
    Pipeline/vtkVoxelCutFetcher
    Conversion/vtkVoxelCutGrabCutInput
    Pipeline/vtkVoxelCutGrabCutRun
    Pipeline/vtkVoxelCutGuard
    Conversion/vtkVoxelCutImageInput
    Pipeline/vtkVoxelCutLabelRun
    Conversion/vtkVoxelCutLabels
    Conversion/vtkVoxelCutMeshInput
    Conversion/vtkVoxelCutMeshOutput
    Conversion/vtkVoxelCutMeshReport
    Pipeline/vtkVoxelCutPiece
    Pipeline/vtkVoxelCutRanks
    Pipeline/vtkVoxelCutScatter
    Conversion/vtkVoxelCutSections
    Pipeline/vtkVoxelCutSimplifyRun
    Pipeline/vtkVoxelCutSpecimenRun
    Pipeline/vtkVoxelCutSplitImage
    Pipeline/vtkVoxelCutUpdate
    XML/vtkVoxelCutXMLArrays
    XML/vtkVoxelCutXMLImageHeader
    XML/vtkVoxelCutXMLImageReader)
vtk_module_link(VoxelCut::Filters PRIVATE "$<BUILD_INTERFACE:VoxelCut::Kernels>")
vtk_module_definitions(VoxelCut::Filters PRIVATE "VOXELCUT_VERSION=\"${PROJECT_VERSION}\"")
# Outputs are freed by this library's code and may outlive a dlclose, so it is never unloaded. Its
# static CUDA runtime stays private, apart from any other in the process.
vtk_module_link_options(VoxelCut::Filters PRIVATE "LINKER:-z,nodelete" "LINKER:--exclude-libs,ALL")
if(VOXELCUT_RUNTIME_FOLDER)
  vtk_module_link_options(VoxelCut::Filters INTERFACE "-L${VOXELCUT_RUNTIME_FOLDER}")
endif()
get_property(target TARGET VoxelCut::Filters PROPERTY ALIASED_TARGET)
voxelcut_enable_warnings(${target})
