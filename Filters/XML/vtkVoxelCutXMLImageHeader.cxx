#include "XML/vtkVoxelCutXMLImageHeader.h"

#include "XML/vtkVoxelCutXMLArrays.h"

#include "Core/Errors.h"

#include <vtkAbstractArray.h>
#include <vtkXMLDataElement.h>
#include <vtkXMLDataParser.h>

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

double Elements(const Extent& extent, bool cells)
{
  double count = 1;
  for (std::size_t low = 0; low < 6; low += 2)
  {
    const double points = std::max(0.0, 1.0 + extent[low + 1] - extent[low]);
    count *= cells && points > 1 ? points - 1 : points;
  }
  return count;
}

/// Calls visit(array, whether it is on cells).
template <class Visit>
void ForArrays(
  vtkXMLDataElement* parent, std::initializer_list<const char*> places, const Visit& visit)
{
  for (const std::string place : places)
  {
    for (vtkXMLDataElement* arrays : Children(parent, place))
    {
      for (int i = 0; i < arrays->GetNumberOfNestedElements(); ++i)
      {
        visit(arrays->GetNestedElement(i), place == "CellData");
      }
    }
  }
}

}

std::size_t BytesOfXMLImage(vtkXMLDataParser* parser, const int* extent)
{
  Extent wanted{};
  std::copy_n(extent, 6, wanted.begin());
  double bytes = 0;
  ForArrays(parser->GetRootElement()->LookupElementWithName("Piece"), { "PointData", "CellData" },
    [&](vtkXMLDataElement* array, bool cells)
    {
      int components = 1;
      int type = VTK_CHAR;
      array->GetScalarAttribute("NumberOfComponents", components);
      array->GetWordTypeAttribute("type", type);
      bytes += Elements(wanted, cells) * components * vtkAbstractArray::GetDataTypeSize(type);
    });
  return static_cast<std::size_t>(std::min(bytes, 0x1p62));
}

std::string FindXMLImageProblem(const char* fileName, vtkXMLDataParser* parser)
{
  vtkXMLDataElement* image = parser->GetRootElement()->FindNestedElementWithName("ImageData");
  if (!image)
  {
    return "it has no ImageData";
  }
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
  XMLArrayCheck arrays(fileName, parser);
  std::string problem;
  const auto check = [&](vtkXMLDataElement* array, double tuples)
  { problem = problem.empty() ? arrays.FindProblem(array, tuples) : problem; };
  ForArrays(image, { "FieldData" },
    [&](vtkXMLDataElement* array, bool /*cells*/)
    {
      double tuples = 0;
      array->GetScalarAttribute("NumberOfTuples", tuples);
      problem = tuples < 0 ? "an array has a negative size" : problem;
      check(array, tuples);
    });
  double covered = 0;
  for (vtkXMLDataElement* piece : Children(image, "Piece"))
  {
    Extent extent{};
    piece->GetVectorAttribute("Extent", 6, extent.data());
    covered += SharedCells(extent, whole);
    ForArrays(piece, { "PointData", "CellData" },
      [&](vtkXMLDataElement* array, bool cells) { check(array, Elements(extent, cells)); });
  }
  if (!problem.empty())
  {
    return problem;
  }
  if (SharedCells(whole, whole) == 0)
  {
    return "its extent is empty";
  }
  return covered < SharedCells(whole, whole) ? "its pieces do not cover its extent" : "";
}

}
