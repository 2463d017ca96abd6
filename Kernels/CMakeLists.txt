find_package(TBB QUIET)
find_package(hwy QUIET)
if(NOT TBB_FOUND OR NOT hwy_FOUND)
  message(FATAL_ERROR "VoxelCut needs oneTBB and Highway. Install libtbb-dev and libhwy-dev (Debian, "
    "Ubuntu) or tbb-devel and libhwy (conda-forge), or name their prefix in CMAKE_PREFIX_PATH.")
endif()
find_package(Threads REQUIRED)

add_library(VoxelCutKernels STATIC
  Core/Arrays.cxx
  Core/BackendChoice.cxx
  Core/BlockPool.cxx
  Core/CpuExecutor.cxx
  Core/Devices.cxx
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
  Isosurface/Attributes.cxx
  Isosurface/Blanking.cxx
  Isosurface/CaseTable.cxx
  Isosurface/CpuClassify.cxx
  Isosurface/CpuDelivery.cxx
  Isosurface/CpuEngine.cxx
  Isosurface/CpuImprove.cxx
  Isosurface/CpuPoints.cxx
  Isosurface/CpuSpans.cxx
  Isosurface/CpuTriangles.cxx
  Isosurface/Isosurface.cxx
  Isosurface/MeshLayout.cxx
  Isosurface/SampleSurvey.cxx
  Isosurface/SlabJoin.cxx
  Isosurface/SlabPlan.cxx
  Isosurface/SlabbedEngine.cxx
  Mesh/Drawing.cxx
  Mesh/Mesh.cxx
  Mesh/Packing.cxx
  Mesh/Subset.cxx
  Mesh/VectorRanges.cxx
  Segmentation/Cut/CpuDischarge.cxx
  Segmentation/Cut/CpuRelabel.cxx
  Segmentation/Cut/CpuRounds.cxx
  Segmentation/Cut/GridCut.cxx
  Segmentation/Cut/Rows.cxx
  Segmentation/Appearance.cxx
  Segmentation/CodedImage.cxx
  Segmentation/Components.cxx
  Segmentation/Energy.cxx
  Segmentation/GrabCut.cxx
  Segmentation/Hints.cxx
  Segmentation/Islands.cxx
  Segmentation/Lattice.cxx
  Segmentation/Mixture.cxx
  Segmentation/Outline.cxx
  Segmentation/Plausibility.cxx
  Segmentation/SeedPull.cxx
  Segmentation/Stages.cxx
  Segmentation/Starts.cxx
  Segmentation/Window.cxx)
add_library(VoxelCut::Kernels ALIAS VoxelCutKernels)
target_include_directories(VoxelCutKernels PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(VoxelCutKernels PRIVATE TBB::tbb hwy::hwy Threads::Threads)
set_target_properties(VoxelCutKernels PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  CUDA_VISIBILITY_PRESET hidden)
# Both back ends must round alike, so neither may fuse a multiply with an add.
target_compile_options(VoxelCutKernels PRIVATE
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno;-fno-trapping-math>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;--extended-lambda;--expt-relaxed-constexpr>")
voxelcut_enable_warnings(VoxelCutKernels)

# A wheel has only the functions on arrays, and so needs no libraries for files.
if(NOT SKBUILD)
  find_package(TIFF 4.5 REQUIRED)
  find_package(ZLIB REQUIRED)
  target_sources(VoxelCutKernels PRIVATE
    Formats/ArrayFile.cxx
    Formats/Decoder.cxx
    Formats/Files.cxx
    Formats/HeaderFields.cxx
    Formats/MetaImage.cxx
    Formats/Nifti.cxx
    Formats/NiftiWriter.cxx
    Formats/Nrrd.cxx
    Formats/NrrdFields.cxx
    Formats/OutputFile.cxx
    Formats/Scan.cxx
    Formats/ScanWriter.cxx
    Formats/SliceNames.cxx
    Formats/SliceSeries.cxx
    Formats/Text.cxx
    Formats/TiffDescription.cxx
    Formats/TiffFile.cxx
    Formats/TiffScan.cxx
    Formats/VolumeScan.cxx
    Mesh/Welding.cxx
    Meshing/Budget.cxx
    Meshing/MeshCollector.cxx
    Meshing/MeshFiles.cxx
    Meshing/MeshReport.cxx
    Meshing/MeshSurvey.cxx
    Meshing/ScanMesher.cxx
    Meshing/SliceFeed.cxx
    Meshing/Topology.cxx
    Meshing/VolumeMesher.cxx
    Phantom/ConcretePhantom.cxx)
  target_link_libraries(VoxelCutKernels PRIVATE TIFF::TIFF ZLIB::ZLIB)
endif()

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
