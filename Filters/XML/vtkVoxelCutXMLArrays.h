// Checks the sizes that the arrays of a VTK XML file claim. VTK's reader believes them, and then
// aborts or works for minutes.
#ifndef vtkVoxelCutXMLArrays_h
#define vtkVoxelCutXMLArrays_h

#include <cstdint>
#include <fstream>
#include <string>

class vtkXMLDataElement;
class vtkXMLDataParser;

namespace vtkVoxelCut
{

class XMLArrayCheck
{
public:
  /// The parser has read the file's elements.
  XMLArrayCheck(const char* fileName, vtkXMLDataParser* parser);

  /// Why the element's data cannot be so many tuples, or empty. It reads only their header.
  std::string FindProblem(vtkXMLDataElement* array, double tuples);

private:
  /// The bytes that binary data says it has once it is unpacked, or -1 if the file cannot hold
  /// them.
  double ClaimedBytes(vtkXMLDataElement* array);

  vtkXMLDataParser* Parser;
  std::ifstream File;
  double FileBytes;
};

}

#endif
