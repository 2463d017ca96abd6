set(package "${VOXELCUT_PYTHON_DESTINATION}/voxelcut")

function(add_to_package source folder)
  cmake_path(GET source FILENAME name)
  configure_file("${source}" "${PROJECT_BINARY_DIR}/${package}/${folder}/${name}" COPYONLY)
  install(FILES "${source}" DESTINATION "${package}/${folder}")
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/voxelcut"
  voxelcut/*.html voxelcut/*.py voxelcut/*.pyi voxelcut/py.typed)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  add_to_package("voxelcut/${source}" "${folder}")
endforeach()
add_to_package("${VOXELCUT_SETTINGS}" "")
# The Python plugin makes its proxies from the compiled one's.
foreach(proxy GPUGrabCut GPULabelSurfaces GPUMarchingCubes GPUMeasure GPUMedian GPUSimplify GPUThickness
    ScanFilesReader ScanReader)
  add_to_package("${VOXELCUT_GENERATED}/Plugin/${proxy}.xml" plugin)
endforeach()

if(VOXELCUT_LICENCES)
  install(DIRECTORY "${VOXELCUT_LICENCES}/" DESTINATION "${package}/licences")
endif()

add_subdirectory(Kernels)
if(NOT SKBUILD)
  if(NOT Python3_EXECUTABLE)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
  endif()
  configure_file(voxelcut.in "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/voxelcut" @ONLY)
  install(PROGRAMS "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/voxelcut" TYPE BIN)
endif()
