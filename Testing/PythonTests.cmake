# The suites that pytest runs, through env.sh as a user would.
set(suites Python/arrays Python/dicom Python/files Python/headers Python/into
  Python/label_files Python/labels Python/masks Python/measure Python/mesh_files Python/plain_scenes
  Python/prior Python/simplify Python/specimen Python/tiff)
if(TARGET VoxelCut::Filters)
  list(APPEND suites Install/install ParaView/command ParaView/formats ParaView/large_scans
    ParaView/limits ParaView/manual ParaView/outputs ParaView/reports ParaView/solvers
    ParaView/vti Pipelines/every_input Python/classes Python/editor)
endif()
if(VOXELCUT_HOST STREQUAL "ParaView")
  list(APPEND suites ParaView/drawing ParaView/label_views ParaView/opening ParaView/plugin
    ParaView/properties ParaView/python_plugin ParaView/simplify_views ParaView/slice_views)
  if(PARAVIEW_USE_QT)
    list(APPEND suites ParaView/gui)
  endif()
endif()
foreach(suite IN LISTS suites)
  cmake_path(GET suite FILENAME name)
  cmake_path(GET suite PARENT_PATH folder)
  add_test(NAME Python.${name}
    COMMAND bash -c "source \"$0/env.sh\" && export VOXELCUT_BUILD=\"$0\" \
VOXELCUT_DATA=\"\${VOXELCUT_DATA:-$1}\" && exec \"\${@:2}\""
      "${PROJECT_BINARY_DIR}" "${VOXELCUT_DATA}"
      "${Python3_EXECUTABLE}" -B -m pytest -q -rs -p no:cacheprovider
      "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/test_${name}.py")
  if(VOXELCUT_HOST STREQUAL "ParaView")
    set_tests_properties(Python.${name} PROPERTIES
      ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${ParaView_PREFIX_PATH}/bin")
  endif()
  if(name STREQUAL "prior")
    # What pytest returns where PyTorch is missing.
    set_tests_properties(Python.prior PROPERTIES SKIP_RETURN_CODE 5)
  endif()
  if(name MATCHES "command|drawing|gui|label_views|manual|plugin|simplify_views|slice_views")
    # Two xvfb-run at once can pick the same display.
    set_tests_properties(Python.${name} PROPERTIES RESOURCE_LOCK display)
  endif()
  if(name MATCHES "drawing|gui|install|mesh_files")
    # The longest start first.
    set_tests_properties(Python.${name} PROPERTIES COST 100)
  endif()
endforeach()
