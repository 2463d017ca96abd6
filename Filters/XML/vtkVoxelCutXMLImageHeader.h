// The checks of a .vti file's header that VTK's reader leaves out.
#ifndef vtkVoxelCutXMLImageHeader_h
#define vtkVoxelCutXMLImageHeader_h

#include <string>

class vtkXMLDataParser;

namespace vtkVoxelCut
{

/// What would make VTK misread the image, or run out of memory; empty if nothing would.
std::string FindXMLImageProblem(const char* fileName, vtkXMLDataParser* parser);

/// What the arrays take within an extent of points.
std::size_t BytesOfXMLImage(vtkXMLDataParser* parser, const int* extent);

}

#endif
