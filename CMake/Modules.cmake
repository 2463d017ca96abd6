# Finds ParaView or VTK, and builds the VTK module, its Python wrapping and the plugin.

if(VOXELCUT_HOST STREQUAL "ParaView")
  # Debian's ParaView embeds the system's Python, which need not be the first one on the PATH.
  if(NOT Python3_EXECUTABLE AND NOT ParaView_DIR AND NOT CMAKE_PREFIX_PATH AND EXISTS /usr/bin/pvpython)
    set(Python3_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python that ParaView embeds")
  endif()
  find_package(ParaView REQUIRED)
else()
  set(_components CommonCore CommonDataModel CommonExecutionModel CommonTransforms FiltersCore IOGeometry IOImage IOXML
    IOXMLParser ImagingGeneral ParallelCore RenderingCore)
  if(VOXELCUT_PYTHON)
    list(APPEND _components Python WrappingPythonCore)
  endif()
  find_package(VTK 9.2 REQUIRED COMPONENTS ${_components})
endif()
# conda's VTK and ParaView need the newer C++ runtime that lies beside them.
if(EXISTS "${VTK_PREFIX_PATH}/lib/libstdc++.so")
  set(VOXELCUT_RUNTIME_FOLDER "${VTK_PREFIX_PATH}/lib")
  add_link_options("-L${VOXELCUT_RUNTIME_FOLDER}")
  list(APPEND CMAKE_BUILD_RPATH "${VOXELCUT_RUNTIME_FOLDER}")
endif()

vtk_module_scan(
  MODULE_FILES "${PROJECT_SOURCE_DIR}/Filters/vtk.module"
  REQUEST_MODULES VoxelCut::Filters
  PROVIDES_MODULES voxelcut_modules
  ENABLE_TESTS OFF)
vtk_module_build(
  MODULES ${voxelcut_modules}
  INSTALL_EXPORT VoxelCut
  CMAKE_DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/VoxelCut"
  HEADERS_DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/voxelcut")

if(VOXELCUT_PYTHON)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  vtk_module_wrap_python(
    MODULES ${voxelcut_modules}
    PYTHON_PACKAGE voxelcut
    MODULE_DESTINATION "${VOXELCUT_PYTHON_DESTINATION}"
    INSTALL_HEADERS OFF
    BUILD_STATIC OFF)
endif()

if(VOXELCUT_HOST STREQUAL "ParaView")
  vtk_module_scan(
    MODULE_FILES "${PROJECT_SOURCE_DIR}/Plugin/Domains/vtk.module"
      "${PROJECT_SOURCE_DIR}/Plugin/Drawing/vtk.module" "${PROJECT_SOURCE_DIR}/Plugin/Slices/vtk.module"
    REQUEST_MODULES VoxelCut::Domains VoxelCut::Drawing VoxelCut::Slices
    PROVIDES_MODULES voxelcut_plugin_modules
    ENABLE_TESTS OFF)
  vtk_module_build(MODULES ${voxelcut_plugin_modules} PACKAGE VoxelCutPlugin INSTALL_HEADERS OFF)
  # ParaView builds the folder of the plugin file, so it is given the link in Plugin/.
  paraview_plugin_scan(
    PLUGIN_FILES "${PROJECT_SOURCE_DIR}/Plugin/paraview.plugin"
    PROVIDES_PLUGINS voxelcut_plugins
    ENABLE_BY_DEFAULT ON)
  paraview_plugin_build(
    PLUGINS ${voxelcut_plugins}
    LIBRARY_SUBDIRECTORY paraview)
endif()
