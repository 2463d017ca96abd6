#include "vtkGPUSegmentation.h"

#include "Conversion/vtkVoxelCutLabels.h"
#include "Pipeline/vtkVoxelCutEditorRun.h"
#include "Pipeline/vtkVoxelCutGuard.h"
#include "Pipeline/vtkVoxelCutScatter.h"
#include "Pipeline/vtkVoxelCutUpdate.h"

#include <vtkBase64Utilities.h>
#include <vtkCommand.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStringArray.h>

vtkStandardNewMacro(vtkGPUSegmentation);

namespace
{

const std::vector Products = { vtkVoxelCut::Product::Image, vtkVoxelCut::Product::Surface };

unsigned char* BytesOf(const std::string& text)
{
  return reinterpret_cast<unsigned char*>(const_cast<char*>(text.data()));
}

}

vtkGPUSegmentation::vtkGPUSegmentation()
  : Run(std::make_unique<vtkVoxelCut::EditorRun>(this))
{
  this->SetNumberOfInputPorts(2);
  this->SetNumberOfOutputPorts(2);
  this->SetInputArrayToProcess(
    0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS_THEN_CELLS, vtkDataSetAttributes::SCALARS);
}

vtkGPUSegmentation::~vtkGPUSegmentation() = default;

vtkMTimeType vtkGPUSegmentation::GetMTime()
{
  return std::max(this->Superclass::GetMTime(), this->EditTime.GetMTime());
}

void vtkGPUSegmentation::NoteEdit()
{
  this->EditTime.Modified();
  this->InvokeEvent(vtkCommand::ModifiedEvent);
}

void vtkGPUSegmentation::SetEdits(const char* edits)
{
  if (const std::string_view text = edits ? edits : ""; text != this->Run->Edits)
  {
    this->Run->Edits = text;
    this->NoteEdit();
  }
}

const char* vtkGPUSegmentation::GetEdits() const
{
  return this->Run->Edits.c_str();
}

void vtkGPUSegmentation::AddEdit(const char* edit)
{
  this->Run->Edits.append(edit ? edit : "").push_back('\n');
  this->NoteEdit();
}

void vtkGPUSegmentation::SetObjects(const char* objects)
{
  if (const std::string_view text = objects ? objects : ""; text != this->Objects)
  {
    this->Objects = text;
    std::string& bytes = this->Run->Stored;
    bytes.resize(text.size());
    // Text that cannot be decoded must not pass for no objects.
    bytes.resize(std::max<std::size_t>(text.empty() ? 0 : 1,
      vtkBase64Utilities::DecodeSafely(
        BytesOf(this->Objects), text.size(), BytesOf(bytes), bytes.size())));
    this->NoteEdit();
  }
}

const char* vtkGPUSegmentation::GetObjects() const
{
  return this->Objects.c_str();
}

const char* vtkGPUSegmentation::GetSnapshot()
{
  const std::string bytes = this->Run->Snapshot();
  this->Answer.resize(bytes.size() / 3 * 4 + 8);
  this->Answer.resize(
    vtkBase64Utilities::Encode(BytesOf(bytes), bytes.size(), BytesOf(this->Answer)));
  return this->Answer.c_str();
}

const char* vtkGPUSegmentation::GetTable()
{
  return (this->Answer = this->Run->Table()).c_str();
}

vtkPolyData* vtkGPUSegmentation::GetSurfaceOutput()
{
  return vtkPolyData::SafeDownCast(this->GetOutputDataObject(1));
}

vtkStringArray* vtkGPUSegmentation::GetLegend()
{
  vtkVoxelCut::FillLegend(this->Run->Labels, this->Legend);
  return this->Legend;
}

int vtkGPUSegmentation::FillInputPortInformation(int port, vtkInformation* info)
{
  info->Set(vtkAlgorithm::INPUT_IS_OPTIONAL(), port);
  return vtkVoxelCut::AcceptImagesAndGroups(info);
}

int vtkGPUSegmentation::FillOutputPortInformation(int /*port*/, vtkInformation* info)
{
  return vtkVoxelCut::LeaveTypeToInput(info);
}

vtkTypeBool vtkGPUSegmentation::ProcessRequest(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  return request->Has(vtkDemandDrivenPipeline::REQUEST_DATA_OBJECT())
    ? vtkVoxelCut::MakeOutputObjects(inputVector[0], outputVector, Products)
    : this->Superclass::ProcessRequest(request, inputVector, outputVector);
}

int vtkGPUSegmentation::RequestInformation(
  vtkInformation* /*request*/, vtkInformationVector** /*input*/, vtkInformationVector* outputVector)
{
  outputVector->GetInformationObject(1)->Remove(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
  return 1;
}

int vtkGPUSegmentation::RequestUpdateExtent(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  return vtkVoxelCut::RequestEverything(this, request, inputVector, outputVector);
}

int vtkGPUSegmentation::RequestData(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkVoxelCut::ClearOutputs(outputVector);
  this->Execution.Record({}, this);
  const vtkVoxelCut::Piece piece(request, outputVector, false);
  const auto work = [&](const voxelcut::Progress& progress)
  {
    vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
    this->Run->Start(this->Execution.GetOptions(piece.Processes.Count() > 1));
    const auto choose = [&](vtkImageData* image)
    {
      int association = vtkDataObject::FIELD_ASSOCIATION_NONE;
      vtkAbstractArray* array = this->GetInputAbstractArrayToProcess(0, image, association);
      return vtkVoxelCut::CheckedSamples(this, 0, image, array, association);
    };
    const auto edit = [&](const vtkVoxelCut::SplitImage& image, const voxelcut::Progress& part)
    {
      this->Run->Edit(image, inputVector[1]->GetInformationObject(0), piece, part);
      vtkVoxelCut::KeepSlab(image, piece, inInfo);
    };
    vtkVoxelCut::Update(inInfo, piece, piece.Wanted(inInfo), choose)
      .Run(edit, Products, outputVector, progress);
    this->Execution.Record(this->Run->Report, this);
  };
  this->ErrorCode =
    vtkVoxelCut::Guard(this, this->Execution.LastError, this->GetNumberOfThreads(), work);
  piece.Complete(outputVector);
  return 1;
}

void vtkGPUSegmentation::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Objects: " << this->Objects.size() << " characters\n";
  os << indent << "Edits: " << this->Run->Edits << "\n";
  os << indent << "Smoothing: " << this->Smoothing << "\n";
  os << indent << "ComputeSurface: " << this->ComputeSurface << "\n";
  os << indent << "ArrayComponent: " << this->ArrayComponent << "\n";
  this->Execution.Print(os, indent);
}
