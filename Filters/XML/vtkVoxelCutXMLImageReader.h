// VTK's .vti reader, with its complaints turned into one FileError.
#ifndef vtkVoxelCutXMLImageReader_h
#define vtkVoxelCutXMLImageReader_h

#include <vtkSmartPointer.h>

class vtkImageData;
class vtkInformation;

namespace vtkVoxelCut
{

/// Sets the extent, the geometry and the scalar type in a pipeline's output information.
void DescribeXMLImage(const char* fileName, vtkInformation* info);

vtkSmartPointer<vtkImageData> ReadXMLImage(const char* fileName, const int* extent);

}

#endif
