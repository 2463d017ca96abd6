if(PARAVIEW_USE_QT)
  include(Widgets/Widgets.cmake)
endif()

paraview_add_plugin(VoxelCut
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_SERVER
  REQUIRED_ON_CLIENT
  MODULES VoxelCut::Filters VoxelCut::Domains VoxelCut::Drawing VoxelCut::Slices
  SERVER_MANAGER_XML ${VOXELCUT_PROXIES}
  ${widget_arguments})

if(PARAVIEW_USE_QT)
  target_include_directories(VoxelCut PRIVATE Editor Widgets)
  target_link_libraries(VoxelCut PRIVATE ParaView::pqApplicationComponents ParaView::RemotingSettings
    ParaView::RemotingViews VTK::InteractionWidgets VoxelCut::Domains VoxelCut::Drawing VoxelCut::Slices)
  voxelcut_enable_warnings(VoxelCut)
endif()
