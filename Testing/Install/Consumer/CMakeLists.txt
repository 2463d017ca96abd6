cmake_minimum_required(VERSION 3.25)
project(Wavelet LANGUAGES C CXX)

find_package(VoxelCut REQUIRED)
add_executable(wavelet Wavelet.cxx)
target_link_libraries(wavelet PRIVATE VoxelCut::Filters VTK::FiltersCore VTK::ImagingCore)
