#include "vtkScanReader.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Conversion/vtkVoxelCutDescription.h"
#include "Conversion/vtkVoxelCutLabels.h"
#include "Pipeline/vtkVoxelCutGuard.h"
#include "Pipeline/vtkVoxelCutPiece.h"
#include "XML/vtkVoxelCutXMLImageReader.h"

#include "Formats/Files.h"
#include "Formats/FormatTable.h"
#include "Formats/Text.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationDoubleVectorKey.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStringArray.h>

vtkStandardNewMacro(vtkScanReader);
vtkInformationKeyRestrictedMacro(vtkScanReader, PADDING, DoubleVector, 2);

using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace
{

void Describe(const voxelcut::ScanLayout& layout, vtkInformation* info)
{
  info->Set(Pipeline::WHOLE_EXTENT(), voxelcut::ToExtent(voxelcut::AllOf(layout.size)).data(), 6);
  info->Set(vtkDataObject::ORIGIN(), layout.geometry.origin.data(), 3);
  info->Set(vtkDataObject::SPACING(), layout.geometry.spacing.data(), 3);
  info->Set(vtkDataObject::DIRECTION(), layout.geometry.direction.data(), 9);
  vtkDataObject::SetPointDataActiveScalarInfo(
    info, vtkVoxelCut::ToVTKType(layout.type), layout.components);
  if (layout.timeSteps > 1)
  {
    const std::vector<double> times = layout.Times();
    const double range[2] = { 0, times.back() };
    info->Set(Pipeline::TIME_STEPS(), times.data(), layout.timeSteps);
    info->Set(Pipeline::TIME_RANGE(), range, 2);
  }
}

void Annotate(const voxelcut::ScanLayout& layout, vtkDataArray* samples)
{
  if (layout.padding)
  {
    samples->GetInformation()->Set(vtkScanReader::PADDING(), layout.padding->data(), 2);
  }
  for (int i = 0; !layout.mayBeColour && i < layout.components; ++i)
  {
    samples->SetComponentName(i, voxelcut::Message(vtkVoxelCut::ListEntryName, i).c_str());
  }
}

}

vtkScanReader::vtkScanReader()
{
  this->SetNumberOfInputPorts(0);
}

vtkScanReader::~vtkScanReader()
{
  delete[] this->Series;
}

void vtkScanReader::SetFileName(const char* path)
{
  if (const std::vector<std::string> names(path ? 1 : 0, path ? path : "");
      names != this->FileNames)
  {
    this->FileNames = names;
    this->Modified();
  }
}

const char* vtkScanReader::GetFileName() const
{
  return this->FileNames.empty() ? nullptr : this->FileNames[0].c_str();
}

void vtkScanReader::AddFileName(const char* path)
{
  this->FileNames.emplace_back(path ? path : "");
  this->Modified();
}

int vtkScanReader::CanReadFile(const char* path)
{
  return path && voxelcut::LooksLikeAScan(path) ? 1 : 0;
}

vtkStringArray* vtkScanReader::GetAvailableSeries()
{
  this->AvailableSeries->Reset();
  for (std::size_t i = 0; this->Offered.size() > 1 && i < this->Offered.size(); ++i)
  {
    this->AvailableSeries->InsertNextValue(this->Offered[i].Text());
  }
  return this->AvailableSeries;
}

int vtkScanReader::GetNumberOfTimeSteps() const
{
  return this->Scan ? this->Scan->Layout().timeSteps : 1;
}

bool vtkScanReader::IsPatient() const
{
  return this->Scan && this->Scan->Layout().isPatient;
}

bool vtkScanReader::HasUnit() const
{
  return this->Scan && this->Scan->Layout().HasUnit();
}

bool vtkScanReader::UsesFile(const char* path) const
{
  const auto isThat = [&](const std::string& name) { return voxelcut::IsSameFile(path, name); };
  return path &&
    (std::any_of(this->FileNames.begin(), this->FileNames.end(), isThat) ||
      (this->Scan && this->Scan->Uses(path)));
}

void vtkScanReader::Open(vtkInformation* info)
{
  if (this->FileNames.empty() || this->FileNames[0].empty())
  {
    throw voxelcut::FileError("No file is named. Call SetFileName.");
  }
  const int* size = this->RawDimensions;
  const voxelcut::ScanOptions options = { { this->Spacing[0], this->Spacing[1], this->Spacing[2] },
    { { size[0], size[1], size[2] }, vtkVoxelCut::ToScalarType(this->RawScalarType),
      this->RawBigEndian != 0, static_cast<std::uint64_t>(this->RawHeaderSize) },
    this->AsSlices != 0, this->Series ? this->Series : "", true, &this->Offered };
  std::vector<voxelcut::Note> notes;
  if (voxelcut::EndsWith(this->GetFileName(), ".vti") && options.raw.size == voxelcut::Index3{})
  {
    if (this->FileNames.size() > 1)
    {
      throw voxelcut::FileError(
        "Several .vti files are named. Open them with ParaView's own reader.");
    }
    const voxelcut::InputFile readable(this->GetFileName());
    vtkVoxelCut::DescribeXMLImage(this->GetFileName(), info);
    voxelcut::ScanLayout layout;
    info->Get(vtkDataObject::SPACING(), layout.geometry.spacing.data());
    SettleSpacing(layout, options.spacing);
    info->Set(vtkDataObject::SPACING(), layout.geometry.spacing.data(), 3);
  }
  else
  {
    this->Scan = OpenScan(this->FileNames, options);
    Describe(this->Scan->Layout(), info);
    notes = this->Scan->Layout().notes;
  }
  this->Notes.clear();
  for (const voxelcut::Note& note : notes)
  {
    this->Notes += vtkVoxelCut::Worded(note) + "\n";
  }
}

// Not before the samples are read: pvpython asks for information before it sets the spacing.
void vtkScanReader::WarnOfNewNotes()
{
  const std::string former = std::exchange(this->WarnedNotes, this->Notes);
  std::istringstream notes(this->Notes);
  for (std::string note; std::getline(notes, note);)
  {
    if (former.find(note) == std::string::npos)
    {
      vtkWarningMacro(<< note);
    }
  }
}

int vtkScanReader::RequestInformation(
  vtkInformation* /*request*/, vtkInformationVector** /*input*/, vtkInformationVector* outputVector)
{
  vtkInformation* info = outputVector->GetInformationObject(0);
  this->Scan.reset();
  this->Offered.clear();
  info->Remove(Pipeline::TIME_STEPS());
  info->Remove(Pipeline::TIME_RANGE());
  info->Set(CAN_HANDLE_PIECE_REQUEST(), 1);
  this->ErrorCode = vtkVoxelCut::Guard(this, this->LastError, this->NumberOfThreads,
    [&](const voxelcut::Progress& /*progress*/) { this->Open(info); });
  this->OpeningError = this->LastError;
  if (this->ErrorCode)
  {
    const int empty[6] = { 0, -1, 0, -1, 0, -1 };
    info->Set(Pipeline::WHOLE_EXTENT(), empty, 6);
    this->Notes.clear();
  }
  return 1;
}

int vtkScanReader::ChooseTimeStep(vtkInformation* info) const
{
  const int count = this->GetNumberOfTimeSteps();
  if (count == 1 || !info->Has(Pipeline::UPDATE_TIME_STEP()))
  {
    voxelcut::CheckChoice("time step", this->TimeStep, count);
    return this->TimeStep;
  }
  const double* times = info->Get(Pipeline::TIME_STEPS());
  const double wanted = info->Get(Pipeline::UPDATE_TIME_STEP()) + 1e-6 * times[1];
  return static_cast<int>(std::upper_bound(times + 1, times + count, wanted) - times) - 1;
}

int vtkScanReader::RequestData(
  vtkInformation* request, vtkInformationVector** /*input*/, vtkInformationVector* outputVector)
{
  vtkInformation* info = outputVector->GetInformationObject(0);
  vtkImageData* output = vtkImageData::GetData(info);
  output->Initialize();
  this->WarnOfNewNotes();
  // Pieces of whole slices spare the ranks from decoding the same ones. The pipeline could cut them
  // too, but would mark the ghost cells of blocks.
  const vtkVoxelCut::Piece piece(request, outputVector, true);
  const voxelcut::Region wanted =
    Shared(piece.Extent, voxelcut::ToRegion(info->Get(Pipeline::WHOLE_EXTENT())));
  const voxelcut::Region region = piece.Slab(wanted, piece.GhostLevels);
  std::array<int, 6> extent = voxelcut::ToExtent(region);
  const auto read = [&](const voxelcut::Progress& progress)
  {
    const int time = this->ChooseTimeStep(info);
    if (!this->Scan)
    {
      output->ShallowCopy(vtkVoxelCut::ReadXMLImage(this->GetFileName(), extent.data()));
      output->SetSpacing(info->Get(vtkDataObject::SPACING()));
      return;
    }
    const voxelcut::ScanLayout& layout = this->Scan->Layout();
    const std::size_t count = BytesToRead(layout, region) / layout.VoxelBytes();
    const auto samples = vtkVoxelCut::Allocate(vtkVoxelCut::ToVTKType(layout.type), "ImageScalars",
      layout.components, static_cast<vtkIdType>(count));
    voxelcut::RangeFinder ranges(layout.type, layout.components);
    this->Scan->Read(
      region, time, { vtkVoxelCut::Values(samples), &ranges }, voxelcut::Threads(), progress);
    vtkVoxelCut::Describe(samples, { ranges.Found() });
    Annotate(layout, samples);
    vtkVoxelCut::AddLabelTables(layout.labels, samples->GetName(), output->GetFieldData());
    if (!this->Scan->Warning().empty())
    {
      vtkWarningMacro(<< this->Scan->Warning());
    }
    output->SetExtent(extent.data());
    output->SetOrigin(layout.geometry.origin.data());
    output->SetSpacing(layout.geometry.spacing.data());
    output->SetDirectionMatrix(layout.geometry.direction.data());
    output->GetPointData()->SetScalars(samples);
    if (layout.timeSteps > 1)
    {
      output->GetInformation()->Set(
        vtkDataObject::DATA_TIME_STEP(), info->Get(Pipeline::TIME_STEPS())[time]);
    }
  };
  const auto readOwn = [&](const voxelcut::Progress& progress)
  {
    if (!this->OpeningError.empty())
    {
      throw voxelcut::FileError(this->OpeningError);
    }
    if (IsEmpty(region))
    {
      return;
    }
    read(progress);
    if (std::array<int, 6> owned = voxelcut::ToExtent(piece.Slab(wanted, 0)); owned != extent)
    {
      output->GenerateGhostArray(owned.data());
    }
    vtkVoxelCut::Publish(output, voxelcut::Threads());
  };
  // All ranks run for a new file or time, and then share a failure. For another extent, one may run
  // alone.
  const std::pair<vtkMTimeType, double> subject = { this->GetMTime(),
    info->Get(Pipeline::UPDATE_TIME_STEP()) };
  const bool together = std::exchange(this->LastSubject, subject) != subject;
  bool finished = false;
  const auto work = [&](const voxelcut::Progress& progress)
  {
    together ? piece.Processes.Together([&] { readOwn(progress); }) : readOwn(progress);
    finished = true;
  };
  // Ranks that could open the file have yet to hear of one that could not.
  if (this->OpeningError.empty() || piece.Processes.Count() > 1)
  {
    this->ErrorCode = vtkVoxelCut::Guard(this, this->LastError, this->NumberOfThreads, work);
  }
  if (!finished)
  {
    output->Initialize();
  }
  piece.Complete(outputVector);
  return 1;
}

void vtkScanReader::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << (this->GetFileName() ? this->GetFileName() : "(none)") << "\n";
  os << indent << "Series: " << (this->Series ? this->Series : "(none)") << "\n";
  os << indent << "AsSlices: " << this->AsSlices << "\n";
  os << indent << "Spacing: " << this->Spacing[0] << " " << this->Spacing[1] << " "
     << this->Spacing[2] << "\n";
  os << indent << "TimeStep: " << this->TimeStep << "\n";
  os << indent << "RawDimensions: " << this->RawDimensions[0] << " " << this->RawDimensions[1]
     << " " << this->RawDimensions[2] << "\n";
  os << indent << "RawScalarType: " << this->RawScalarType << "\n";
  os << indent << "RawBigEndian: " << this->RawBigEndian << "\n";
  os << indent << "RawHeaderSize: " << this->RawHeaderSize << "\n";
}
