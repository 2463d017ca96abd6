# Sets widget_arguments, for paraview_add_plugin.

set(all_interfaces)
set(all_sources)
macro(collect)
  list(APPEND all_interfaces ${interfaces})
  list(APPEND all_sources ${sources})
endmacro()

paraview_plugin_add_action_group(CLASS_NAME pqVoxelCutActions GROUP_NAME "MenuBar/VoxelCut"
  INTERFACES interfaces SOURCES sources)
collect()
paraview_plugin_add_toolbar(CLASS_NAME pqVoxelCutToolbar INTERFACES interfaces SOURCES sources)
collect()
paraview_plugin_add_proxy(NAME pqVoxelCutViews INTERFACES interfaces SOURCES sources
  PROXY_TYPE pqVoxelCutSliceView XML_GROUP views XML_NAME VoxelCutSliceView)
collect()
list(APPEND all_interfaces pqVoxelCutWidgets)

foreach(name Actions BoxWidget ColorMapWidget Drag IsovalueWidget ListWidget ReaderChoice
    SeedsWidget StatusWidget Strokes Toolbar Widgets)
  list(APPEND all_sources Widgets/pqVoxelCut${name}.cxx Widgets/pqVoxelCut${name}.h)
endforeach()
foreach(name Editing EditorWidget Gestures ObjectTable SliceCanvas SliceView Tools)
  list(APPEND all_sources Editor/pqVoxelCut${name}.cxx Editor/pqVoxelCut${name}.h)
endforeach()
set(widget_arguments UI_INTERFACES ${all_interfaces} UI_RESOURCES Icons/Icons.qrc SOURCES ${all_sources})
