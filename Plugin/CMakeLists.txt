# ParaView shows inherited properties first, so those that all filters share are pasted in last.
file(READ Execution.xml execution)
string(REGEX REPLACE "</?Properties>" "" EXECUTION_PROPERTIES "${execution}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Execution.xml)
set(proxies ConcretePhantom.xml MaskSlice.xml Representation.xml ScanReader.xml ScanWriter.xml
  SurfaceWriters.xml)
foreach(filter GPUGrabCut GPUMarchingCubes GPUMedian)
  configure_file(${filter}.xml ${filter}.xml @ONLY)
  list(APPEND proxies "${CMAKE_CURRENT_BINARY_DIR}/${filter}.xml")
endforeach()

if(PARAVIEW_USE_QT)
  include(Widgets/Widgets.cmake)
endif()

paraview_add_plugin(VoxelCut
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_SERVER
  REQUIRED_ON_CLIENT
  MODULES VoxelCut::Filters VoxelCut::Domains VoxelCut::Drawing
  SERVER_MANAGER_XML ${proxies}
  ${widget_arguments})

if(PARAVIEW_USE_QT)
  target_include_directories(VoxelCut PRIVATE Widgets)
  target_link_libraries(VoxelCut PRIVATE ParaView::pqApplicationComponents ParaView::RemotingSettings
    ParaView::RemotingViews VTK::InteractionWidgets VoxelCut::Domains)
  voxelcut_enable_warnings(VoxelCut)
endif()
