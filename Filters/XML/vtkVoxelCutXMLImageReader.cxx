#include "XML/vtkVoxelCutXMLImageReader.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Conversion/vtkVoxelCutDescription.h"
#include "XML/vtkVoxelCutXMLImageHeader.h"

#include "Core/Errors.h"
#include "Core/HostMemory.h"

#include <vtkAbstractArray.h>
#include <vtkCommand.h>
#include <vtkDataSetAttributes.h>
#include <vtkExecutive.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkXMLDataElement.h>
#include <vtkXMLDataParser.h>
#include <vtkXMLImageDataReader.h>

#include <fstream>

namespace vtkVoxelCut
{
namespace
{

class FirstComplaint : public vtkCommand
{
public:
  static FirstComplaint* New() { return new FirstComplaint; }

  void Execute(vtkObject* /*caller*/, unsigned long /*event*/, void* message) override
  {
    if (this->Text.empty())
    {
      // VTK puts its source file and the object's address first.
      const std::string text = message ? static_cast<const char*>(message) : "unknown";
      const std::size_t start = text.find("): ");
      this->Text = start == std::string::npos ? text : text.substr(start + 3);
      this->Text = this->Text.substr(0, this->Text.find('\n'));
      this->Text.erase(this->Text.find_last_not_of(" .\n") + 1);
    }
  }

  std::string Text;
};

/// VTK hands expat the end of the AppendedData tag byte by byte, and expects it to be parsed at
/// once. Expat 2.6, and older ones with security fixes, wait for more, and then get binary data.
class EagerParser : public vtkXMLDataParser
{
public:
  static EagerParser* New() { VTK_STANDARD_NEW_BODY(EagerParser); }
  vtkTypeMacro(EagerParser, vtkXMLDataParser);

protected:
  int ParsingComplete() override
  {
    const int tagLength = static_cast<int>(sizeof("<AppendedData")) - 1;
    if (this->AppendedDataMatched == tagLength && !this->Superclass::ParsingComplete())
    {
      // White space after the document is harmless, and ends the wait.
      const std::string padding(std::size_t{ 1 } << 16, ' ');
      // NOLINTNEXTLINE(bugprone-parent-virtual-call): the override would search it for the tag.
      this->vtkXMLParser::ParseBuffer(padding.data(), static_cast<unsigned>(padding.size()));
    }
    return this->Superclass::ParsingComplete();
  }
};

/// VTK reads uncompressed, appended data past the end of a file without complaint.
bool EndsWithClosingTag(const char* fileName)
{
  constexpr std::streamoff TailLength = 4096;
  std::ifstream file(fileName, std::ios::binary | std::ios::ate);
  file.seekg(std::max<std::streamoff>(0, file.tellg() - TailLength));
  const std::string tail(std::istreambuf_iterator<char>(file), {});
  return tail.find("</VTKFile") != std::string::npos;
}

/// VTK writes them, and then counts reading nothing as a failure.
void DropEmptyFieldArrays(vtkXMLDataElement* root)
{
  vtkXMLDataElement* fields = root->LookupElementWithName("FieldData");
  for (int i = fields ? fields->GetNumberOfNestedElements() : 0; i-- > 0;)
  {
    if (int tuples = 1;
        fields->GetNestedElement(i)->GetScalarAttribute("NumberOfTuples", tuples) && tuples == 0)
    {
      fields->RemoveNestedElement(fields->GetNestedElement(i));
    }
  }
}

class Reader : public vtkXMLImageDataReader
{
public:
  static Reader* New() { VTK_STANDARD_NEW_BODY(Reader); }
  vtkTypeMacro(Reader, vtkXMLImageDataReader);

  void Run(const char* fileName, const int* extent)
  {
    const auto require = [&](const std::string& problem)
    {
      if (!problem.empty() || this->DataError || this->InformationError)
      {
        throw voxelcut::FileError(voxelcut::Message("\"", fileName,
          "\" is truncated, damaged or no VTK image (", problem, "). Copy or save it again."));
      }
    };
    this->SetFileName(fileName);
    this->AddObserver(vtkCommand::ErrorEvent, this->Complaint);
    this->GetExecutive()->AddObserver(vtkCommand::ErrorEvent, this->Complaint);
    require(EndsWithClosingTag(fileName) ? "" : "it does not end with </VTKFile>");
    this->UpdateInformation();
    require(this->Complaint->Text);
    if (extent)
    {
      // Where memory runs out, this throws, and VTK would abort.
      voxelcut::HostBlock(BytesOfXMLImage(this->XMLParser, extent));
      this->vtkAlgorithm::UpdateExtent(extent);
      require(this->Complaint->Text);
    }
  }

protected:
  int ReadVTKFile(vtkXMLDataElement* root) override
  {
    DropEmptyFieldArrays(root);
    const std::string problem = FindXMLImageProblem(this->FileName, this->XMLParser);
    this->Complaint->Text = problem.empty() ? this->Complaint->Text : problem;
    return problem.empty() ? this->Superclass::ReadVTKFile(root) : 0;
  }

  /// VTK takes the first values of a text that has too many, which shears the volume.
  int ReadArrayForPoints(vtkXMLDataElement* element, vtkAbstractArray* array) override
  {
    return this->Superclass::ReadArrayForPoints(element, array) &&
      this->EndsAfter(element, array, this->PiecePointDimensions + 3 * this->Piece);
  }

  int ReadArrayForCells(vtkXMLDataElement* element, vtkAbstractArray* array) override
  {
    return this->Superclass::ReadArrayForCells(element, array) &&
      this->EndsAfter(element, array, this->PieceCellDimensions + 3 * this->Piece);
  }

  bool EndsAfter(vtkXMLDataElement* element, vtkAbstractArray* array, const int* size)
  {
    const int type = array->GetDataType();
    const char* format = element->GetAttribute("format");
    if (!array->IsNumeric() || type == VTK_BIT || !format || std::string(format) != "ascii")
    {
      return true;
    }
    const vtkTypeUInt64 count =
      static_cast<vtkTypeUInt64>(array->GetNumberOfComponents()) * size[0] * size[1] * size[2];
    vtkTypeUInt64 value = 0;
    const std::size_t more = this->XMLParser->ReadInlineData(element, 1, &value, count, 1, type);
    if (more > 0)
    {
      this->Complaint->Text = "an array has more values than its extent";
    }
    return more == 0;
  }

  void CreateXMLParser() override
  {
    this->Superclass::CreateXMLParser();
    this->XMLParser->Delete();
    this->XMLParser = EagerParser::New();
    this->XMLParser->AddObserver(vtkCommand::ErrorEvent, this->Complaint);
  }

private:
  vtkNew<FirstComplaint> Complaint;
};

/// Puts an array of ours, over the same memory, in the place of each that VTK has read.
void MakeDescribable(vtkDataSetAttributes* arrays)
{
  for (int i = 0; i < arrays->GetNumberOfArrays(); ++i)
  {
    if (vtkDataArray* read = arrays->GetArray(i); read && read->GetName() && Values(read))
    {
      const auto ours = NewArray(read->GetDataType());
      ours->ShallowCopy(read);
      ours->CopyInformation(read->GetInformation());
      arrays->AddArray(ours);
    }
  }
}

}

void DescribeXMLImage(const char* fileName, vtkInformation* info)
{
  vtkNew<Reader> reader;
  reader->Run(fileName, nullptr);
  vtkInformation* found = reader->GetOutputInformation(0);
  info->CopyEntry(found, vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
  info->CopyEntry(found, vtkDataObject::ORIGIN());
  info->CopyEntry(found, vtkDataObject::SPACING());
  info->CopyEntry(found, vtkDataObject::DIRECTION());
  for (auto* arrays : { vtkDataObject::POINT_DATA_VECTOR(), vtkDataObject::CELL_DATA_VECTOR() })
  {
    info->Remove(arrays);
    if (found->Has(arrays))
    {
      info->CopyEntry(found, arrays, 1);
    }
  }
}

vtkSmartPointer<vtkImageData> ReadXMLImage(const char* fileName, const int* extent)
{
  vtkNew<Reader> reader;
  reader->Run(fileName, extent);
  for (const int place : { vtkDataObject::POINT, vtkDataObject::CELL })
  {
    MakeDescribable(reader->GetOutput()->GetAttributes(place));
  }
  return reader->GetOutput();
}

}
