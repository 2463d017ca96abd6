#include "vtkScanMesher.h"

#include "Conversion/vtkVoxelCutDescription.h"
#include "Conversion/vtkVoxelCutImageInput.h"
#include "Conversion/vtkVoxelCutMeshOutput.h"
#include "Conversion/vtkVoxelCutMeshReport.h"
#include "Pipeline/vtkVoxelCutGuard.h"

#include "Formats/Meshes/MeshCollector.h"
#include "Formats/Meshes/MeshFiles.h"
#include "Streaming/ScanMesher.h"
#include "Streaming/VolumeMesher.h"

#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>

vtkStandardNewMacro(vtkScanMesher);

vtkScanMesher::vtkScanMesher()
{
  this->SetNumberOfInputPorts(0);
}

vtkScanMesher::~vtkScanMesher()
{
  delete[] this->FileName;
}

vtkMTimeType vtkScanMesher::GetMTime()
{
  return std::max({ this->Superclass::GetMTime(), this->Reader ? this->Reader->GetMTime() : 0,
    this->Image ? this->Image->GetMTime() : 0 });
}

/// Returns null if the reader has a scan to stream.
vtkImageData* vtkScanMesher::PrepareSource()
{
  if (!this->Reader)
  {
    if (!this->Image)
    {
      throw voxelcut::InvalidInput("There is no scan. Call SetReader or SetImage.");
    }
    return this->Image;
  }
  this->Reader->UpdateInformation();
  if (!this->Reader->Scan)
  {
    this->Reader->Update();
    if (this->Reader->GetErrorCode())
    {
      throw voxelcut::FileError(this->Reader->GetLastError());
    }
  }
  if (this->Reader->UsesFile(this->FileName))
  {
    throw voxelcut::InvalidInput(voxelcut::Message(
      "\"", this->FileName, "\" is the scan itself. Give the mesh another name."));
  }
  return this->Reader->Scan ? nullptr : this->Reader->GetOutput();
}

int vtkScanMesher::RequestData(
  vtkInformation* /*request*/, vtkInformationVector** /*input*/, vtkInformationVector* outputVector)
{
  vtkPolyData* output = vtkPolyData::GetData(outputVector);
  output->Initialize();
  this->Execution.Record({}, this);
  this->NumberOfPoints = this->NumberOfTriangles = 0;

  const auto work = [&](const voxelcut::Progress& progress)
  {
    const voxelcut::ExecutionOptions options = this->Execution.GetOptions();
    voxelcut::MeshingRequest request;
    vtkImageData* image = this->PrepareSource();
    request.isovalue = this->Isovalue;
    request.closed = this->CloseSurface != 0;
    request.improve = this->ImproveTriangles != 0;
    request.report = this->ComputeReport != 0;
    request.specks = vtkVoxelCut::SpeckFilterOf(this);
    request.memoryLimit = options.memoryLimit;
    if (this->MedianSize != 0)
    {
      request.median = { this->MedianSize, this->MedianPerSlice != 0 };
    }
    request.recenter = this->Recenter != 0;

    voxelcut::MeshCollector collector;
    const auto file = this->FileName ? voxelcut::OpenMeshFile(this->FileName) : nullptr;
    voxelcut::MeshSink& sink = file ? *file : collector;
    voxelcut::MeshingResult result;
    if (image)
    {
      vtkVoxelCut::ImageInput input;
      input.Set(vtkVoxelCut::ScalarsOf(this, image), this->ArrayComponent);
      result = MeshVolume(input.Volume, input.Geometry, request, sink, options, progress);
    }
    else
    {
      request.component = this->ArrayComponent;
      request.time = this->Reader->GetTimeStep();
      result = MeshScan(*this->Reader->Scan, request, sink, options, progress);
      vtkVoxelCut::Warn(this, voxelcut::Note(this->Reader->Scan->Warning()));
    }
    std::copy_n(result.shift.begin(), 3, this->Shift);
    if (request.report)
    {
      vtkVoxelCut::AddColumns(
        voxelcut::ReportTable({ result.mesh }, { this->Isovalue }), output->GetFieldData());
    }
    if (!file)
    {
      const voxelcut::Mesh mesh = collector.Take();
      const voxelcut::Threads threads(options.threads);
      vtkVoxelCut::SetMesh(mesh, output);
      if (request.report)
      {
        vtkVoxelCut::AddRatios(mesh, threads, output);
      }
      vtkVoxelCut::Publish(output, threads);
    }
    this->NumberOfPoints = static_cast<vtkIdType>(result.counts.points);
    this->NumberOfTriangles = static_cast<vtkIdType>(result.counts.triangles);
    this->Execution.Record(result.report, this);
  };
  this->ErrorCode =
    vtkVoxelCut::Guard(this, this->Execution.LastError, this->GetNumberOfThreads(), work);
  return 1;
}

void vtkScanMesher::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << (this->FileName ? this->FileName : "(none)") << "\n";
  os << indent << "ArrayComponent: " << this->ArrayComponent << "\n";
  os << indent << "Isovalue: " << this->Isovalue << "\n";
  os << indent << "CloseSurface: " << this->CloseSurface << "\n";
  os << indent << "ImproveTriangles: " << this->ImproveTriangles << "\n";
  os << indent << "ComputeReport: " << this->ComputeReport << "\n";
  os << indent << "KeepLargest: " << this->KeepLargest << "\n";
  os << indent << "MinimumVolume: " << this->MinimumVolume << "\n";
  os << indent << "FillCavities: " << this->FillCavities << "\n";
  os << indent << "MedianSize: " << this->MedianSize << "\n";
  os << indent << "MedianPerSlice: " << this->MedianPerSlice << "\n";
  os << indent << "Recenter: " << this->Recenter << "\n";
  this->Execution.Print(os, indent);
}
