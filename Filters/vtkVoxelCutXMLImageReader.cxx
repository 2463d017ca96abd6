#include "vtkVoxelCutXMLImageReader.h"

#include "Core/Errors.h"

#include <vtkCommand.h>
#include <vtkExecutive.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>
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

class Reader : public vtkXMLImageDataReader
{
public:
  static Reader* New() { VTK_STANDARD_NEW_BODY(Reader); }
  vtkTypeMacro(Reader, vtkXMLImageDataReader);

  void Run(const char* fileName, bool withData)
  {
    this->SetFileName(fileName);
    this->AddObserver(vtkCommand::ErrorEvent, this->Complaint);
    this->GetExecutive()->AddObserver(vtkCommand::ErrorEvent, this->Complaint);
    if (EndsWithClosingTag(fileName))
    {
      this->UpdateInformation();
    }
    else
    {
      this->Complaint->Text = "it does not end with </VTKFile>";
    }
    if (withData && this->Complaint->Text.empty())
    {
      this->Update();
    }
    if (!this->Complaint->Text.empty() || this->DataError || this->InformationError)
    {
      throw voxelcut::FileError(
        voxelcut::Message("\"", fileName, "\" is truncated, damaged or no VTK image (",
          this->Complaint->Text, "). Copy or save it again."));
    }
  }

protected:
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

}

void DescribeXMLImage(const char* fileName, vtkInformation* info)
{
  vtkNew<Reader> reader;
  reader->Run(fileName, false);
  vtkInformation* found = reader->GetOutputInformation(0);
  info->CopyEntry(found, vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
  info->CopyEntry(found, vtkDataObject::ORIGIN());
  info->CopyEntry(found, vtkDataObject::SPACING());
  info->CopyEntry(found, vtkDataObject::DIRECTION());
  info->CopyEntry(found, vtkDataObject::POINT_DATA_VECTOR(), 1);
  info->CopyEntry(found, vtkDataObject::CELL_DATA_VECTOR(), 1);
}

vtkSmartPointer<vtkImageData> ReadXMLImage(const char* fileName)
{
  vtkNew<Reader> reader;
  reader->Run(fileName, true);
  return reader->GetOutput();
}

}
