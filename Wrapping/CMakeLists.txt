set(package "${PROJECT_BINARY_DIR}/${VOXELCUT_PYTHON_DESTINATION}/voxelcut")
file(GLOB sources CONFIGURE_DEPENDS voxelcut/*.py voxelcut/py.typed)
foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  configure_file("${source}" "${package}/${name}" COPYONLY)
endforeach()

configure_file(voxelcut.in "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/voxelcut" @ONLY)
configure_file(env.sh.in "${PROJECT_BINARY_DIR}/env.sh" @ONLY)
