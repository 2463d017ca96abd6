#include "vtkGreyLevels.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Conversion/vtkVoxelCutBlanking.h"
#include "vtkScanReader.h"

#include "Core/Boxes.h"
#include "Core/GreyLevels.h"
#include "Core/LabelJudge.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationDoubleVectorKey.h>
#include <vtkMath.h>
#include <vtkObjectFactory.h>

#include <cmath>

vtkStandardNewMacro(vtkGreyLevels);

vtkGreyLevels::vtkGreyLevels()
{
  this->Samples->InsertNextValue(vtkMath::Nan());
  this->Samples->InsertNextValue(vtkMath::Nan());
}

void vtkGreyLevels::Widen(double low, double high)
{
  if (low <= high && std::isfinite(low) && std::isfinite(high))
  {
    this->Samples->SetValue(0, std::fmin(low, this->Samples->GetValue(0)));
    this->Samples->SetValue(1, std::fmax(high, this->Samples->GetValue(1)));
  }
}

void vtkGreyLevels::DropPadding(vtkDataArray* array)
{
  const double* padding =
    array->HasInformation() ? array->GetInformation()->Get(vtkScanReader::PADDING()) : nullptr;
  for (vtkIdType i = 0; padding && i < this->Samples->GetNumberOfValues(); ++i)
  {
    const double sample = this->Samples->GetValue(i);
    this->Samples->SetValue(
      i, sample >= padding[0] && sample <= padding[1] ? vtkMath::Nan() : sample);
  }
}

void vtkGreyLevels::AddArray(vtkDataArray* array, int component)
{
  if (!array || component < 0 || component >= array->GetNumberOfComponents())
  {
    return;
  }
  for (const std::size_t at :
    voxelcut::SamplePositions(array->GetNumberOfTuples(), voxelcut::SamplesForAHistogram))
  {
    this->Samples->InsertNextValue(array->GetComponent(static_cast<vtkIdType>(at), component));
  }
  const double* range = array->GetFiniteRange(component);
  this->Widen(range[0], range[1]);
  this->DropPadding(array);
}

void vtkGreyLevels::AddVisible(
  vtkDataSet* data, int association, vtkDataArray* array, int component, const int wholeExtent[6])
{
  auto* image = vtkImageData::SafeDownCast(data);
  if (!image || !array || component < 0 || component >= array->GetNumberOfComponents() ||
    array->GetNumberOfTuples() != image->GetNumberOfElements(association))
  {
    this->AddArray(array, component);
    return;
  }
  const bool onCells = association == vtkDataObject::CELL;
  const auto samplesOf = [=](const int* extent)
  {
    const voxelcut::Region points = voxelcut::ToRegion(extent);
    return onCells ? voxelcut::CellsOf(points) : points;
  };
  const voxelcut::Region held = samplesOf(image->GetExtent());
  const voxelcut::Region whole = samplesOf(wholeExtent ? wholeExtent : image->GetExtent());
  // A point belongs to the piece that has the cell after it, or else the last cell.
  const voxelcut::Region own = vtkVoxelCut::OwnCells(image);
  const voxelcut::Index3 lastCell = onCells ? whole.last : voxelcut::CellsOf(whole).last;
  const auto blanking = vtkVoxelCut::FindBlanking(image, vtkDataSetAttributes::HIDDENCELL);
  const voxelcut::Mask blanks =
    blanking.Any() ? vtkVoxelCut::FindBlanks(image, onCells, blanking) : voxelcut::Mask();
  const auto isVisible = [&](std::size_t i)
  { return blanks.empty() || (blanks[i] & voxelcut::BlankedSample) == 0; };
  if (array->HasStandardMemoryLayout() && array->GetDataType() != VTK_BIT)
  {
    voxelcut::LabelJudge judge(voxelcut::VoxelCount(whole.Size()));
    judge.Include({ static_cast<char*>(vtkVoxelCut::Values(array)) +
        component * array->GetDataTypeSize(),
      vtkVoxelCut::ToScalarType(array->GetDataType()), held.Size(), array->GetNumberOfComponents(),
      {}, voxelcut::OnHost, blanks.empty() ? nullptr : blanks.data() });
    this->Look |= judge.HasSeveralLabels() ? LIKE_LABELS : judge.IsLabelMap() ? 0 : LIKE_GREYS;
  }
  const voxelcut::Index3 size = whole.Size();
  for (std::size_t at :
    voxelcut::SamplePositions(voxelcut::VoxelCount(size), voxelcut::SamplesForAHistogram))
  {
    voxelcut::Index3 sample{};
    voxelcut::Index3 cell{};
    for (std::size_t axis = 0; axis < 3; at /= size[axis++])
    {
      sample[axis] = whole.first[axis] + static_cast<int>(at % size[axis]);
      cell[axis] = std::min(sample[axis], lastCell[axis]);
    }
    if (const std::size_t i = voxelcut::OffsetIn(held.Size(), Within(held, sample));
        Contains(own, cell) && Contains(held, sample) && isVisible(i))
    {
      this->Samples->InsertNextValue(array->GetComponent(static_cast<vtkIdType>(i), component));
    }
  }
  for (std::size_t i = 0; i < blanks.size(); ++i)
  {
    const double value = array->GetComponent(static_cast<vtkIdType>(i), component);
    this->Widen(value, isVisible(i) ? value : vtkMath::Nan());
  }
  if (blanks.empty())
  {
    const double* range = array->GetFiniteRange(component);
    this->Widen(range[0], range[1]);
  }
  this->DropPadding(array);
}

void vtkGreyLevels::Merge(vtkGreyLevels* other)
{
  this->Look |= other->Look;
  vtkDoubleArray* theirs = other->Samples;
  this->Widen(theirs->GetValue(0), theirs->GetValue(0));
  this->Widen(theirs->GetValue(1), theirs->GetValue(1));
  this->Samples->InsertTuples(
    this->Samples->GetNumberOfTuples(), theirs->GetNumberOfTuples() - 2, 2, theirs);
}

double vtkGreyLevels::GetIsovalue()
{
  const double* samples = this->Samples->GetPointer(0);
  if (this->Look == LIKE_LABELS && samples[0] >= 0)
  {
    return voxelcut::IsovalueOfLabels;
  }
  return voxelcut::SuggestIsovalue({ samples, samples + this->Samples->GetNumberOfValues() })
    .value_or(vtkMath::Nan());
}

void vtkGreyLevels::GetRange(double range[2])
{
  const double* samples = this->Samples->GetPointer(0);
  const std::vector<double> measured =
    voxelcut::MeasuredSamples({ samples, samples + this->Samples->GetNumberOfValues() });
  range[0] = measured.empty() ? vtkMath::Nan() : measured.front();
  range[1] = measured.empty() ? vtkMath::Nan() : measured.back();
}
