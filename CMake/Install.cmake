# The files that make a build or an install usable where it lies, and the packages.

set(root .)
configure_file(CMake/env.sh.in env.sh @ONLY)
set(share "${CMAKE_INSTALL_DATADIR}/voxelcut")
set(root "${CMAKE_INSTALL_PREFIX}")
cmake_path(RELATIVE_PATH root BASE_DIRECTORY "${CMAKE_INSTALL_FULL_DATADIR}/voxelcut")
configure_file(CMake/env.sh.in install/env.sh @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/install/env.sh" LICENSE README.md DESTINATION "${share}")
install(DIRECTORY docs DESTINATION "${share}")

if(VOXELCUT_HOST STREQUAL "None")
  return()
endif()

include(CMakePackageConfigHelpers)
configure_file(CMake/VoxelCutConfig.cmake.in install/VoxelCutConfig.cmake @ONLY)
write_basic_package_version_file(install/VoxelCutConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
  "${PROJECT_BINARY_DIR}/install/VoxelCutConfig.cmake"
  "${PROJECT_BINARY_DIR}/install/VoxelCutConfigVersion.cmake"
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/VoxelCut")

set(CPACK_PACKAGE_NAME voxelcut)
set(CPACK_PACKAGE_VENDOR "The VoxelCut project")
set(CPACK_PACKAGE_CONTACT "The VoxelCut project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Isosurfaces and segmentations of CT and MRI volumes")
set(CPACK_PACKAGE_DESCRIPTION "VTK filters, a Python package and a command, on a GPU or on every CPU core.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_GENERATOR TGZ)
if(VOXELCUT_HOST STREQUAL "ParaView" AND VOXELCUT_PYTHON AND EXISTS /etc/debian_version
    AND ParaView_DIR MATCHES "^/usr/lib/")
  list(APPEND CPACK_GENERATOR DEB)
  math(EXPR next_minor "${ParaView_VERSION_MINOR} + 1")
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "paraview (>= ${ParaView_VERSION_MAJOR}.${ParaView_VERSION_MINOR}), \
paraview (<< ${ParaView_VERSION_MAJOR}.${next_minor}), python3-paraview, python3-matplotlib, python3-numpy")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libqt5sql5-sqlite, libqt5svg5, xauth, xvfb")
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_VOXELCUT_LIBDIR "${CMAKE_INSTALL_LIBDIR}")
  set(CPACK_PROJECT_CONFIG_FILE "${PROJECT_SOURCE_DIR}/CMake/DebianPrefix.cmake")
endif()
include(CPack)
