#include "vtkVoxelCutXMLImageHeader.h"

#include "Core/Errors.h"
#include "Core/HostMemory.h"

#include <vtkAbstractArray.h>
#include <vtkXMLDataElement.h>

#include <algorithm>
#include <array>
#include <vector>

namespace vtkVoxelCut
{
namespace
{

using Extent = std::array<int, 6>;
using voxelcut::Message;

std::vector<vtkXMLDataElement*> Children(vtkXMLDataElement* parent, const std::string& name)
{
  std::vector<vtkXMLDataElement*> children;
  for (int i = 0; i < parent->GetNumberOfNestedElements(); ++i)
  {
    if (parent->GetNestedElement(i)->GetName() == name)
    {
      children.push_back(parent->GetNestedElement(i));
    }
  }
  return children;
}

/// The cells that `part` shares with `whole`, where a flat axis of `whole` counts as one cell.
double SharedCells(const Extent& part, const Extent& whole)
{
  double cells = 1;
  for (std::size_t low = 0; low < 6; low += 2)
  {
    const double length = static_cast<double>(std::min(part[low + 1], whole[low + 1])) -
      std::max(part[low], whole[low]);
    cells *= std::max(0.0, whole[low] == whole[low + 1] ? length + 1 : length);
  }
  return cells;
}

/// Zero if an array makes no sense.
double BytesPerSample(vtkXMLDataElement* piece)
{
  double bytes = 1;
  for (const char* place : { "PointData", "CellData" })
  {
    for (vtkXMLDataElement* arrays : Children(piece, place))
    {
      for (vtkXMLDataElement* array : Children(arrays, "DataArray"))
      {
        int components = 1;
        int type = VTK_CHAR;
        array->GetScalarAttribute("NumberOfComponents", components);
        array->GetWordTypeAttribute("type", type);
        if (components < 1)
        {
          return 0;
        }
        bytes += static_cast<double>(components) * vtkAbstractArray::GetDataTypeSize(type);
      }
    }
  }
  return bytes;
}

}

std::string FindXMLImageProblem(vtkXMLDataElement* root)
{
  vtkXMLDataElement* image = root->FindNestedElementWithName("ImageData");
  for (const auto& [name, count] :
    { std::pair{ "Origin", 3 }, { "Spacing", 3 }, { "Direction", 9 } })
  {
    const char* text = image->GetAttribute(name);
    double values[10];
    if (text &&
      (image->GetVectorAttribute(name, 10, values) != count ||
        std::string(text).find(',') != std::string::npos))
    {
      return Message(name, " is \"", text, "\", and not ", count, " numbers with decimal points");
    }
  }

  Extent whole{};
  image->GetVectorAttribute("WholeExtent", 6, whole.data());
  double covered = 0;
  for (vtkXMLDataElement* piece : Children(image, "Piece"))
  {
    Extent extent{};
    piece->GetVectorAttribute("Extent", 6, extent.data());
    covered += SharedCells(extent, whole);
    const double bytes = BytesPerSample(piece);
    if (bytes == 0)
    {
      return "an array has no components";
    }
    if ((bytes - 1) * SharedCells(whole, whole) >
      static_cast<double>(voxelcut::PhysicalMemoryBytes()))
    {
      return "its extent needs more memory than this machine has";
    }
  }
  if (SharedCells(whole, whole) == 0)
  {
    return "its extent is empty";
  }
  return covered < SharedCells(whole, whole) ? "its pieces do not cover its extent" : "";
}

}
