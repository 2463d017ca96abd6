paraview_add_plugin(VoxelCut
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_SERVER
  REQUIRED_ON_CLIENT
  MODULES VoxelCut::Filters
  SERVER_MANAGER_XML
    ConcretePhantom.xml
    Execution.xml
    GPUGrabCut.xml
    GPUMarchingCubes.xml
    GPUMedian.xml
    ScanReader.xml)
