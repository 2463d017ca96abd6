# CPack reads this for each generator. The .deb holds the same tree as the .tar.gz, in one place.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(CPACK_PACKAGING_INSTALL_PREFIX /opt/voxelcut)
  set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianLinks.cmake")
endif()
