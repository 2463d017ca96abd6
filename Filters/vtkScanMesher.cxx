#include "vtkScanMesher.h"

#include "vtkVoxelCutDescription.h"
#include "vtkVoxelCutGuard.h"
#include "vtkVoxelCutImageInput.h"
#include "vtkVoxelCutMeshOutput.h"
#include "vtkVoxelCutMeshReport.h"

#include "Formats/VolumeScan.h"
#include "Meshing/MeshCollector.h"
#include "Meshing/ScanMesher.h"
#include "Meshing/VolumeMesher.h"

#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>

vtkStandardNewMacro(vtkScanMesher);

namespace
{

std::array<double, 3> ShiftToOrigin(const voxelcut::ScanLayout& layout)
{
  const auto middle = [&](std::size_t axis)
  { return layout.geometry.firstIndex[axis] + 0.5 * (layout.size[axis] - 1); };
  const auto [x, y, z] =
    MakeWorldMap(layout.geometry).Position({ middle(0), middle(1), middle(2) });
  return { 0.0 - x, 0.0 - y, 0.0 - z };
}

}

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
    vtkVoxelCut::ImageInput input;
    std::unique_ptr<voxelcut::Scan> inMemory;
    if (vtkImageData* image = this->PrepareSource())
    {
      input.Set(vtkVoxelCut::ScalarsOf(this, image), this->ArrayComponent);
      inMemory = ScanOfVolume(input.Volume, input.Geometry);
    }
    else
    {
      request.component = this->ArrayComponent;
      request.time = this->Reader->GetTimeStep();
    }
    voxelcut::Scan& scan = inMemory ? *inMemory : *this->Reader->Scan;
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
    request.shift = this->Recenter ? ShiftToOrigin(scan.Layout()) : request.shift;
    std::copy_n(request.shift.begin(), 3, this->Shift);

    voxelcut::MeshCollector collector;
    const auto file = this->FileName ? voxelcut::OpenMeshFile(this->FileName) : nullptr;
    voxelcut::MeshSink& sink = file ? *file : collector;
    const voxelcut::MeshingResult result = input.Volume.blanks
      ? MeshVolume(input.Volume, input.Geometry, request, sink, options, progress)
      : MeshScan(scan, request, sink, options, progress);
    if (!scan.Warning().empty())
    {
      vtkWarningMacro(<< scan.Warning());
    }
    if (request.report)
    {
      vtkVoxelCut::AddReports({ result.mesh }, { this->Isovalue }, output);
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
