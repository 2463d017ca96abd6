#include "vtkGPUMedian.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Conversion/vtkVoxelCutDescription.h"
#include "Pipeline/vtkVoxelCutFetcher.h"
#include "Pipeline/vtkVoxelCutGuard.h"
#include "Pipeline/vtkVoxelCutUpdate.h"

#include "Denoise/Median.h"

#include <vtkDemandDrivenPipeline.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkGPUMedian);

namespace
{

using voxelcut::Region;
using vtkVoxelCut::Part;
using vtkVoxelCut::SplitImage;

class MedianRun
{
public:
  MedianRun(const voxelcut::MedianRequest& request, const vtkVoxelCut::Piece& piece,
    vtkInformation* inInfo, const voxelcut::ExecutionOptions& options)
    : Request(request)
    , Requested(piece)
    , InInfo(inInfo)
  {
    request.Check();
    this->Median.SetOptions(options);
  }

  void Filter(const SplitImage& image, const voxelcut::Progress& progress)
  {
    std::vector<vtkVoxelCut::Order> orders;
    for (const Part& part : image.Parts)
    {
      // One more, to see whether blanked cells surround a sample.
      const Region needed = voxelcut::Padded(
        voxelcut::Padded(image.SamplesIn(this->PointsOf(image, part)), this->Request.Reach()),
        image.Blanks.CellFlags != 0 ? 1 : 0);
      orders.push_back({ part.Rank, image.PointsOf(needed), &part });
    }
    const std::vector<vtkVoxelCut::Samples> samples = vtkVoxelCut::Fetcher().Fetch(image, orders);
    image.Processes.Together(
      [&]
      {
        for (std::size_t i = 0; i < samples.size(); ++i)
        {
          if (samples[i].Image)
          {
            const Region points = this->PointsOf(image, image.Parts[i]);
            this->SetOutput(image.Parts[i], points,
              this->Medians(
                samples[i], image.SamplesIn(points), progress.Share(i, samples.size())));
          }
        }
      });
  }

  voxelcut::ExecutionReport Report;

private:
  /// The part's points, less the margin that was asked for only to filter the rest.
  Region PointsOf(const SplitImage& image, const Part& part) const
  {
    const vtkVoxelCut::Piece& piece = this->Requested;
    Region wanted = piece.Wanted(this->InInfo, piece.GhostLevels);
    if (image.OnCells())
    {
      // A single layer of points stands for the cells beside it.
      const Region last = voxelcut::CellsOf(image.Bounds);
      wanted = voxelcut::CellsOf(wanted);
      std::transform(wanted.first.begin(), wanted.first.end(), last.last.begin(),
        wanted.first.begin(), [](int a, int b) { return std::min(a, b); });
      wanted = voxelcut::CornersOf(wanted);
    }
    if (piece.Processes.Count() > 1)
    {
      const Region own = voxelcut::CornersOf(Shared(part.OwnCells, voxelcut::CellsOf(wanted)));
      wanted = Shared(wanted, voxelcut::Padded(own, piece.GhostLevels));
    }
    return Shared(wanted, part.Points);
  }

  vtkSmartPointer<vtkDataArray> Medians(
    const vtkVoxelCut::Samples& samples, const Region& region, const voxelcut::Progress& progress)
  {
    vtkVoxelCut::ImageInput input;
    input.Set(samples, 0);
    const int components = input.Volume.stride;
    auto medians = vtkVoxelCut::Allocate(input.VTKType, samples.Array->GetName(), components,
      static_cast<vtkIdType>(voxelcut::VoxelCount(region.Size())));
    medians->CopyComponentNames(samples.Array);
    voxelcut::RangeFinder ranges(input.Volume.type, 1);
    voxelcut::MedianRequest request = this->Request;
    request.region = Within(samples.Region(), region);
    request.ranges = &ranges;
    for (int component = 0; component < components; ++component)
    {
      input.Set(samples, component);
      this->Median.Apply(input.Volume, request,
        static_cast<char*>(vtkVoxelCut::Values(medians)) + component * SizeOf(input.Volume.type),
        components, progress.Share(component, components));
      this->Report.Include(this->Median.Report());
    }
    if (components == 1 && !input.Volume.blanks)
    {
      vtkVoxelCut::Describe(medians, { ranges.Found() });
    }
    return medians;
  }

  void SetOutput(const Part& part, const Region& points, vtkDataArray* medians) const
  {
    const auto output = vtk::TakeSmartPointer(part.Source.Image->NewInstance());
    output->ShallowCopy(part.Source.Image);
    vtkDataSetAttributes* arrays = output->GetAttributes(part.Source.Place());
    int role = -1;
    for (int i = arrays->GetNumberOfArrays() - 1; i >= 0; --i)
    {
      if (arrays->GetAbstractArray(i) == part.Source.Array)
      {
        role = arrays->IsArrayAnAttribute(i);
        arrays->RemoveArray(i);
      }
    }
    this->Requested.Crop(this->InInfo, Within({ part.Shift, part.Shift }, points), output);
    const int added = arrays->AddArray(medians);
    if (role >= 0)
    {
      arrays->SetActiveAttribute(added, role);
    }
    part.Local->Outputs[0] = output;
  }

  voxelcut::MedianRequest Request;
  vtkVoxelCut::Piece Requested;
  vtkInformation* InInfo;
  voxelcut::MedianFilter Median;
};

}

vtkGPUMedian::vtkGPUMedian()
{
  this->SetInputArrayToProcess(
    0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS_THEN_CELLS, vtkDataSetAttributes::SCALARS);
}

int vtkGPUMedian::FillInputPortInformation(int /*port*/, vtkInformation* info)
{
  return vtkVoxelCut::AcceptImagesAndGroups(info);
}

int vtkGPUMedian::FillOutputPortInformation(int /*port*/, vtkInformation* info)
{
  return vtkVoxelCut::LeaveTypeToInput(info);
}

vtkTypeBool vtkGPUMedian::ProcessRequest(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  return request->Has(vtkDemandDrivenPipeline::REQUEST_DATA_OBJECT())
    ? vtkVoxelCut::MakeOutputObjects(inputVector[0], outputVector, { vtkVoxelCut::Product::Image })
    : this->Superclass::ProcessRequest(request, inputVector, outputVector);
}

int vtkGPUMedian::RequestInformation(
  vtkInformation* /*request*/, vtkInformationVector** /*input*/, vtkInformationVector* /*output*/)
{
  return 1;
}

int vtkGPUMedian::RequestUpdateExtent(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
  const vtkVoxelCut::Piece piece(request, outputVector, true);
  piece.Request(
    inInfo, piece.Wanted(inInfo), piece.GhostLevels + 1 + std::clamp(this->KernelSize / 2, 0, 3));
  return 1;
}

int vtkGPUMedian::RequestData(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkVoxelCut::ClearOutputs(outputVector);
  this->Execution.Record({}, this);
  const vtkVoxelCut::Piece piece =
    vtkVoxelCut::Piece(request, outputVector, true).Agreed(inputVector[0]->GetInformationObject(0));
  const auto work = [&](const voxelcut::Progress& progress)
  {
    vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
    MedianRun run({ this->KernelSize, this->PerSlice != 0 }, piece, inInfo,
      this->Execution.GetOptions(piece.Processes.Count() > 1));
    const auto choose = [&](vtkImageData* image)
    {
      int association = vtkDataObject::FIELD_ASSOCIATION_NONE;
      vtkAbstractArray* array = this->GetInputAbstractArrayToProcess(0, image, association);
      return vtkVoxelCut::CheckedSamples(this, 0, image, array, association);
    };
    vtkVoxelCut::Update(inInfo, piece, piece.Wanted(inInfo), choose)
      .Run([&](const SplitImage& image, const voxelcut::Progress& part)
        { run.Filter(image, part); },
        { vtkVoxelCut::Product::Image }, outputVector, progress);
    this->Execution.Record(run.Report, this);
  };
  this->ErrorCode =
    vtkVoxelCut::Guard(this, this->Execution.LastError, this->GetNumberOfThreads(), work);
  piece.Complete(outputVector);
  return 1;
}

void vtkGPUMedian::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "KernelSize: " << this->KernelSize << "\n";
  os << indent << "PerSlice: " << this->PerSlice << "\n";
  this->Execution.Print(os, indent);
}
