include("${PROJECT_SOURCE_DIR}/CMake/Libraries.cmake")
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
  Core/LabelJudge.cxx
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
  Formats/DataNames.cxx
  Formats/Decoder.cxx
  Formats/Dicom/Attributes.cxx
  Formats/Dicom/Codecs.cxx
  Formats/Dicom/DicomFile.cxx
  Formats/Dicom/DicomScan.cxx
  Formats/Dicom/Elements.cxx
  Formats/Dicom/FrameValues.cxx
  Formats/Dicom/Gathering.cxx
  Formats/Dicom/Series.cxx
  Formats/Dicom/Stack.cxx
  Formats/Dicom/Study.cxx
  Formats/Files.cxx
  Formats/Folders.cxx
  Formats/FormatTable.cxx
  Formats/FourthAxis.cxx
  Formats/HeaderFields.cxx
  Formats/LabelTable.cxx
  Formats/Meshes/Glb.cxx
  Formats/Meshes/Gmsh.cxx
  Formats/Meshes/MeshCollector.cxx
  Formats/Meshes/MeshFiles.cxx
  Formats/Meshes/Obj.cxx
  Formats/Meshes/Smesh.cxx
  Formats/Meshes/StlAndPly.cxx
  Formats/Meshes/ThreeMf.cxx
  Formats/MetaImage.cxx
  Formats/Nifti.cxx
  Formats/NiftiForms.cxx
  Formats/NiftiWriter.cxx
  Formats/Nrrd.cxx
  Formats/NrrdAxes.cxx
  Formats/NrrdFields.cxx
  Formats/OutputFile.cxx
  Formats/Scan.cxx
  Formats/ScanWriter.cxx
  Formats/Streams.cxx
  Formats/Text.cxx
  Formats/TextHeaders.cxx
  Formats/Tiff/Calibration.cxx
  Formats/Tiff/DescriptionValues.cxx
  Formats/Tiff/OmeXml.cxx
  Formats/Tiff/SliceNames.cxx
  Formats/Tiff/SliceSeries.cxx
  Formats/Tiff/TiffDescription.cxx
  Formats/Tiff/TiffFile.cxx
  Formats/Tiff/TiffPages.cxx
  Formats/Tiff/TiffScan.cxx
  Formats/Tiff/TiffStack.cxx
  Formats/Tiff/TiffStackReading.cxx
  Formats/Tiff/TiffWriter.cxx
  Formats/VolumeScan.cxx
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
  LabelSurfaces/CpuEngine.cxx
  LabelSurfaces/Encoder.cxx
  LabelSurfaces/LabelMesher.cxx
  LabelSurfaces/LabelReport.cxx
  LabelSurfaces/Palette.cxx
  LabelSurfaces/Specks.cxx
  LabelSurfaces/Split.cxx
  Mesh/CutFaces.cxx
  Mesh/Drawing.cxx
  Mesh/Examination.cxx
  Mesh/Mesh.cxx
  Mesh/MeshReport.cxx
  Mesh/MeshSurvey.cxx
  Mesh/Packing.cxx
  Mesh/ReportTable.cxx
  Mesh/Simplify/CpuEngine.cxx
  Mesh/Simplify/Simplifier.cxx
  Mesh/Subset.cxx
  Mesh/Topology.cxx
  Mesh/VectorRanges.cxx
  Mesh/Welding.cxx
  Phantom/ConcretePhantom.cxx
  Regions/Components.cxx
  Regions/CpuEngine.cxx
  Regions/Crofton.cxx
  Regions/Measure/Census.cxx
  Regions/Measure/Envelope.cxx
  Regions/Measure/Figures.cxx
  Regions/Measure/Greys.cxx
  Regions/Measure/Measurement.cxx
  Regions/Measure/Measurer.cxx
  Regions/Measure/Objects.cxx
  Regions/Measure/Painting.cxx
  Regions/Measure/Pictures.cxx
  Regions/Measure/RunCoder.cxx
  Regions/Measure/Samples.cxx
  Regions/Measure/Shape.cxx
  Regions/Measure/Slices.cxx
  Regions/Measure/Specimen.cxx
  Regions/Measure/Survey.cxx
  Regions/Measure/Tally.cxx
  Regions/Metric.cxx
  Segmentation/Appearance.cxx
  Segmentation/CodedImage.cxx
  Segmentation/CpuBoxEngine.cxx
  Segmentation/Cut/CpuDischarge.cxx
  Segmentation/Cut/CpuRelabel.cxx
  Segmentation/Cut/CpuRounds.cxx
  Segmentation/Cut/GridCut.cxx
  Segmentation/Cut/Rows.cxx
  Segmentation/Editor/Cuts.cxx
  Segmentation/Editor/Edit.cxx
  Segmentation/Editor/Editor.cxx
  Segmentation/Editor/Import.cxx
  Segmentation/Editor/ObjectMap.cxx
  Segmentation/Editor/Storage.cxx
  Segmentation/Editor/Tools.cxx
  Segmentation/Energy.cxx
  Segmentation/GrabCut.cxx
  Segmentation/Ground.cxx
  Segmentation/Guide.cxx
  Segmentation/Hints.cxx
  Segmentation/Islands.cxx
  Segmentation/Matte.cxx
  Segmentation/Mixture.cxx
  Segmentation/Placement.cxx
  Segmentation/Prior/Convolution.cxx
  Segmentation/Prior/Distances.cxx
  Segmentation/Prior/Features.cxx
  Segmentation/Prior/Network.cxx
  Segmentation/Prior/Prior.cxx
  Segmentation/Prior/Sampling.cxx
  Segmentation/Segmenter.cxx
  Segmentation/Stages.cxx
  Segmentation/Window.cxx
  Streaming/Budget.cxx
  Streaming/LabelScan.cxx
  Streaming/LightMesher.cxx
  Streaming/ScanMesher.cxx
  Streaming/ScanSlices.cxx
  Streaming/SliceFeed.cxx
  Streaming/VolumeMesher.cxx)
add_library(VoxelCut::Kernels ALIAS VoxelCutKernels)
target_include_directories(VoxelCutKernels PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${VOXELCUT_GENERATED}")
target_link_libraries(VoxelCutKernels PRIVATE TBB::tbb hwy::hwy Threads::Threads TIFF::TIFF ZLIB::ZLIB
  nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::Utf8proc PkgConfig::OpenJpeg PkgConfig::CharLS BZip2::BZip2
  PkgConfig::Minizip)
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
target_precompile_headers(VoxelCutKernels PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${CMAKE_CURRENT_SOURCE_DIR}/Core/Common.h>")
voxelcut_enable_warnings(VoxelCutKernels)

set(weights "${CMAKE_CURRENT_SOURCE_DIR}/Segmentation/Prior/weights.bin")
set_source_files_properties(Segmentation/Prior/Network.cxx PROPERTIES
  COMPILE_DEFINITIONS "VOXELCUT_PRIOR_WEIGHTS=\"${weights}\"" OBJECT_DEPENDS "${weights}" SKIP_PRECOMPILE_HEADERS ON)

# The search for the label surfaces' cell cases takes a second, which no user should wait for.
add_executable(voxelcut_make_cases LabelSurfaces/Cases/Junction.cxx LabelSurfaces/Cases/Main.cxx
  LabelSurfaces/Cases/Search.cxx)
target_include_directories(voxelcut_make_cases PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_options(voxelcut_make_cases PRIVATE -O2 -ffp-contract=off)
set_target_properties(voxelcut_make_cases PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
voxelcut_enable_warnings(voxelcut_make_cases)
add_custom_command(OUTPUT AllCases.cxx COMMAND voxelcut_make_cases AllCases.cxx DEPENDS voxelcut_make_cases)
target_sources(VoxelCutKernels PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/AllCases.cxx")

foreach(bits 8 12 16)
  add_library(VoxelCutJpeg${bits} OBJECT Formats/Dicom/Jpeg.cxx)
  target_include_directories(VoxelCutJpeg${bits} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" "${VOXELCUT_GENERATED}")
  target_include_directories(VoxelCutJpeg${bits} SYSTEM PRIVATE "${GDCM_JPEG_INCLUDE_DIR}/${bits}")
  set_target_properties(VoxelCutJpeg${bits} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  voxelcut_enable_warnings(VoxelCutJpeg${bits})
  target_sources(VoxelCutKernels PRIVATE $<TARGET_OBJECTS:VoxelCutJpeg${bits}>)
  target_link_libraries(VoxelCutKernels PRIVATE "${GDCM_JPEG${bits}_LIBRARY}")
endforeach()
if(ICONV_LIBRARY)
  target_link_libraries(VoxelCutKernels PRIVATE "${ICONV_LIBRARY}")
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
    LabelSurfaces/CudaEngine.cu
    Mesh/CudaDelivery.cu
    Mesh/CudaDrawing.cu
    Mesh/CudaIdDownload.cxx
    Mesh/CudaVectorRanges.cu
    Mesh/Simplify/CudaEngine.cu
    Mesh/WideIds.cxx
    Regions/CudaEngine.cu
    Segmentation/CudaBoxEngine.cu
    Segmentation/Cut/CudaRounds.cu
    Segmentation/Prior/CudaNetwork.cu)
  target_compile_definitions(VoxelCutKernels PRIVATE VOXELCUT_HAS_CUDA)
  target_link_libraries(VoxelCutKernels PRIVATE CUDA::cudart_static ${CMAKE_DL_LIBS})
endif()
