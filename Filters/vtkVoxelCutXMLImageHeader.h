// The checks of a .vti file's header that VTK's reader leaves out.
#ifndef vtkVoxelCutXMLImageHeader_h
#define vtkVoxelCutXMLImageHeader_h

#include <string>

class vtkXMLDataElement;

namespace vtkVoxelCut
{

/// What would make VTK misread the image, or run out of memory; empty if nothing would.
std::string FindXMLImageProblem(vtkXMLDataElement* root);

}

#endif
