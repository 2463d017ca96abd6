#include "XML/vtkVoxelCutXMLArrays.h"

#include "Core/Errors.h"

#include <vtkAbstractArray.h>
#include <vtkBase64InputStream.h>
#include <vtkSmartPointer.h>
#include <vtkXMLDataElement.h>
#include <vtkXMLDataParser.h>

#include <cmath>
#include <limits>

namespace vtkVoxelCut
{
namespace
{

std::string Attribute(vtkXMLDataElement* element, const char* name)
{
  const char* text = element ? element->GetAttribute(name) : nullptr;
  return text ? text : "";
}

/// The most that a stored byte can grow to.
double BestRatio(const std::string& compressor)
{
  return compressor == "vtkZLibDataCompressor" ? 1032
    : compressor == "vtkLZ4DataCompressor"     ? 256
                                               : 8192;
}

}

XMLArrayCheck::XMLArrayCheck(const char* fileName, vtkXMLDataParser* parser)
  : Parser(parser)
  , File(fileName, std::ios::binary | std::ios::ate)
  , FileBytes(static_cast<double>(this->File.tellg()))
{
}

double XMLArrayCheck::ClaimedBytes(vtkXMLDataElement* array)
{
  vtkXMLDataElement* root = this->Parser->GetRootElement();
  vtkTypeInt64 offset = 0;
  const bool appended = array->GetScalarAttribute("offset", offset) != 0;
  if (offset < 0 || static_cast<double>(offset) > this->FileBytes)
  {
    return -1;
  }
  this->File.clear();
  this->File.seekg(
    appended ? this->Parser->GetAppendedDataPosition() + offset : array->GetXMLByteIndex());
  // Inline data follows its tag, and any elements within that.
  for (char next = appended ? ' ' : '<'; next == '<' && this->File;
       next = static_cast<char>((this->File >> std::ws).peek()))
  {
    this->File.ignore(std::numeric_limits<std::streamsize>::max(), '>');
  }
  const bool raw =
    appended && Attribute(root->FindNestedElementWithName("AppendedData"), "encoding") == "raw";
  const auto stream =
    vtk::TakeSmartPointer(raw ? vtkInputStream::New() : vtkBase64InputStream::New());
  stream->SetStream(&this->File);
  stream->StartReading();

  const std::size_t wordBytes = Attribute(root, "header_type") == "UInt64" ? 8 : 4;
  const bool bigEndian = Attribute(root, "byte_order") == "BigEndian";
  const auto word = [&]
  {
    unsigned char bytes[8] = {};
    double value = stream->Read(bytes, wordBytes) == wordBytes ? 0 : HUGE_VAL;
    for (std::size_t i = 0; i < wordBytes; ++i)
    {
      value = 256 * value + bytes[bigEndian ? i : wordBytes - 1 - i];
    }
    return value;
  };
  const std::string compressor = Attribute(root, "compressor");
  const double first = word(); // The bytes, or else the number of compressed blocks.
  const double left = this->FileBytes - static_cast<double>(offset);
  if (first > left || compressor.empty() || first == 0)
  {
    return first > left ? -1 : first;
  }
  const double blockBytes = word();
  const double lastBytes = word();
  const double bytes = (first - 1) * blockBytes + (lastBytes > 0 ? lastBytes : blockBytes);
  double stored = 0;
  for (auto blocks = static_cast<std::uint64_t>(first); blocks > 0 && stored <= left; --blocks)
  {
    stored += word();
  }
  return stored <= left && lastBytes <= blockBytes && bytes <= stored * BestRatio(compressor)
    ? bytes
    : -1;
}

std::string XMLArrayCheck::FindProblem(vtkXMLDataElement* array, double tuples)
{
  const std::string subject = voxelcut::Message("the array \"", Attribute(array, "Name"), "\" ");
  int components = 1;
  int type = VTK_VOID;
  array->GetScalarAttribute("NumberOfComponents", components);
  if (components < 1 || !array->GetWordTypeAttribute("type", type))
  {
    return subject + "has no components, or no known type";
  }
  const double values = tuples * components;
  if (Attribute(array, "format") == "ascii")
  {
    return 2 * values - 1 > this->FileBytes ? subject + "has fewer values than its extent" : "";
  }
  const double claimed = values > 0 ? this->ClaimedBytes(array) : 0;
  const double bytes = type == VTK_STRING ? std::max(values, claimed)
    : type == VTK_BIT                     ? std::ceil(values / 8)
                                          : values * vtkAbstractArray::GetDataTypeSize(type);
  return claimed < 0  ? subject + "claims more data than the file holds"
    : claimed > bytes ? subject + "has more values than its extent"
    : claimed < bytes ? subject + "has fewer values than its extent"
                      : "";
}

}
