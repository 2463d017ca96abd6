# Links the .deb's tree to where the shell, Python and ParaView look. Debian's ParaView loads
# plugins at its start only from the folder "plugins" beside its program.
function(link from to)
  cmake_path(GET from PARENT_PATH folder)
  file(MAKE_DIRECTORY "${CPACK_TEMPORARY_DIRECTORY}/${folder}")
  set(target "${CPACK_PACKAGING_INSTALL_PREFIX}/${to}")
  cmake_path(RELATIVE_PATH target BASE_DIRECTORY "/${folder}")
  file(CREATE_LINK "${target}" "${CPACK_TEMPORARY_DIRECTORY}/${from}" SYMBOLIC)
endfunction()

link(usr/bin/voxelcut bin/voxelcut)
link(usr/bin/plugins/VoxelCut "${CPACK_VOXELCUT_LIBDIR}/paraview/VoxelCut")
link(usr/lib/python3/dist-packages/voxelcut "${CPACK_VOXELCUT_LIBDIR}/python/voxelcut")
