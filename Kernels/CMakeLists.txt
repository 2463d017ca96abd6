set(missing "")
foreach(package TBB hwy nlohmann_json pugixml ZLIB PkgConfig)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    list(APPEND missing ${package})
  endif()
endforeach()
find_package(TIFF 4.5 QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(Utf8proc QUIET IMPORTED_TARGET GLOBAL libutf8proc)
endif()
foreach(package TIFF Utf8proc)
  if(NOT ${package}_FOUND)
    list(APPEND missing ${package})
  endif()
endforeach()
if(missing)
  list(JOIN missing ", " missing)
  message(FATAL_ERROR "These were not found: ${missing}. On Debian or Ubuntu, install libtbb-dev "
    "libhwy-dev libtiff-dev zlib1g-dev libpugixml-dev libutf8proc-dev nlohmann-json3-dev pkgconf. "
    "Elsewhere, name their prefix in CMAKE_PREFIX_PATH. The binary wheel needs none of them.")
endif()
find_package(Threads REQUIRED)

add_library(VoxelCutKernels STATIC
  Core/Arrays.cxx
  Core/BackendChoice.cxx
  Core/Blanks.cxx
  Core/BlockPool.cxx
  Core/CpuExecutor.cxx
  Core/Devices.cxx
  Core/Execution.cxx
  Core/Geometry.cxx
  Core/GreyLevels.cxx
  Core/HostMemory.cxx
  Core/JobScope.cxx
  Core/Machine.cxx
  Core/Note.cxx
  Core/Ranges.cxx
  Core/Slabs.cxx
  Core/Threads.cxx
  Denoise/Blanking.cxx
  Denoise/CpuMedian.cxx
  Denoise/Keys.cxx
  Denoise/Median.cxx
  Formats/ArrayFile.cxx
  Formats/Decoder.cxx
  Formats/DescriptionValues.cxx
  Formats/Files.cxx
  Formats/FormatTable.cxx
  Formats/HeaderFields.cxx
  Formats/MeshFiles.cxx
  Formats/MetaImage.cxx
  Formats/Nifti.cxx
  Formats/NiftiWriter.cxx
  Formats/Nrrd.cxx
  Formats/NrrdFields.cxx
  Formats/OutputFile.cxx
  Formats/Scan.cxx
  Formats/ScanWriter.cxx
  Formats/SliceFolder.cxx
  Formats/SliceNames.cxx
  Formats/SliceSeries.cxx
  Formats/Text.cxx
  Formats/TiffDescription.cxx
  Formats/TiffFile.cxx
  Formats/TiffScan.cxx
  Formats/VolumeScan.cxx
  Formats/WeldedFile.cxx
  Isosurface/Attributes.cxx
  Isosurface/Blanking.cxx
  Isosurface/CaseTable.cxx
  Isosurface/Contourer.cxx
  Isosurface/CpuClassify.cxx
  Isosurface/CpuDelivery.cxx
  Isosurface/CpuEngine.cxx
  Isosurface/CpuImprove.cxx
  Isosurface/CpuPoints.cxx
  Isosurface/CpuSpans.cxx
  Isosurface/CpuTriangles.cxx
  Isosurface/Isosurface.cxx
  Isosurface/MeshLayout.cxx
  Isosurface/Request.cxx
  Isosurface/SampleSurvey.cxx
  Isosurface/SlabJoin.cxx
  Isosurface/SlabPlan.cxx
  Isosurface/SlabbedEngine.cxx
  Mesh/Drawing.cxx
  Mesh/Mesh.cxx
  Mesh/MeshReport.cxx
  Mesh/MeshSurvey.cxx
  Mesh/Packing.cxx
  Mesh/ReportTable.cxx
  Mesh/Subset.cxx
  Mesh/Topology.cxx
  Mesh/VectorRanges.cxx
  Mesh/Welding.cxx
  Phantom/ConcretePhantom.cxx
  Regions/Components.cxx
  Segmentation/Appearance.cxx
  Segmentation/CodedImage.cxx
  Segmentation/Cut/CpuDischarge.cxx
  Segmentation/Cut/CpuRelabel.cxx
  Segmentation/Cut/CpuRounds.cxx
  Segmentation/Cut/GridCut.cxx
  Segmentation/Cut/Rows.cxx
  Segmentation/Energy.cxx
  Segmentation/GrabCut.cxx
  Segmentation/Hints.cxx
  Segmentation/Islands.cxx
  Segmentation/Lattice.cxx
  Segmentation/Matte.cxx
  Segmentation/Mixture.cxx
  Segmentation/Outline.cxx
  Segmentation/Placement.cxx
  Segmentation/Plausibility.cxx
  Segmentation/SeedPull.cxx
  Segmentation/Segmenter.cxx
  Segmentation/Stages.cxx
  Segmentation/Starts.cxx
  Segmentation/Window.cxx
  Streaming/Budget.cxx
  Streaming/MeshCollector.cxx
  Streaming/ScanMesher.cxx
  Streaming/SliceFeed.cxx
  Streaming/VolumeMesher.cxx)
add_library(VoxelCut::Kernels ALIAS VoxelCutKernels)
target_include_directories(VoxelCutKernels PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${VOXELCUT_GENERATED}")
target_link_libraries(VoxelCutKernels PRIVATE TBB::tbb hwy::hwy Threads::Threads TIFF::TIFF ZLIB::ZLIB
  nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::Utf8proc)
set_target_properties(VoxelCutKernels PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  CUDA_VISIBILITY_PRESET hidden)
# Both back ends must round alike, so neither may fuse a multiply with an add.
target_compile_options(VoxelCutKernels PRIVATE
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno;-fno-trapping-math>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;--extended-lambda;--expt-relaxed-constexpr>")
# AVX-512, AVX2 and the baseline are enough, and each further instruction set is compiled in full.
target_compile_definitions(VoxelCutKernels PUBLIC "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL)")
voxelcut_enable_warnings(VoxelCutKernels)

if(VOXELCUT_HAS_CUDA)
  target_sources(VoxelCutKernels PRIVATE
    Core/CudaArrays.cu
    Core/CudaContext.cxx
    Core/CudaDevice.cxx
    Core/CudaExecutor.cu
    Core/CudaTransfers.cxx
    Denoise/CudaMedian.cu
    Isosurface/CudaClassify.cu
    Isosurface/CudaDelivery.cu
    Isosurface/CudaEngine.cu
    Isosurface/CudaImprove.cu
    Isosurface/CudaPoints.cu
    Isosurface/CudaSpans.cu
    Isosurface/CudaTriangles.cu
    Mesh/CudaDrawing.cu
    Mesh/CudaIdDownload.cxx
    Mesh/CudaVectorRanges.cu
    Mesh/WideIds.cxx
    Segmentation/Cut/CudaRounds.cu)
  target_compile_definitions(VoxelCutKernels PRIVATE VOXELCUT_HAS_CUDA)
  target_link_libraries(VoxelCutKernels PRIVATE CUDA::cudart_static ${CMAKE_DL_LIBS})
endif()
