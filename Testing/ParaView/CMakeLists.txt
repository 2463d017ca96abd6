set(suites command formats large_scans solvers)
if(VOXELCUT_HOST STREQUAL "ParaView")
  list(APPEND suites plugin)
endif()
foreach(suite IN LISTS suites)
  # Through env.sh, as a user would.
  add_test(NAME Python.${suite}
    COMMAND bash -c "source \"$0\" && export VOXELCUT_DATA=\"\${VOXELCUT_DATA:-$1}\" && exec \"\${@:2}\""
      "${PROJECT_BINARY_DIR}/env.sh" "${VOXELCUT_DATA}"
      "${Python3_EXECUTABLE}" -B -m pytest -q -rs -p no:cacheprovider
      "${CMAKE_CURRENT_SOURCE_DIR}/test_${suite}.py")
  if(suite MATCHES "command|plugin")
    # Two xvfb-run at once can pick the same display.
    set_tests_properties(Python.${suite} PROPERTIES RESOURCE_LOCK display)
  endif()
endforeach()
