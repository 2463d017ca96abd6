#include "Conversion/vtkVoxelCutSections.h"

#include "Conversion/vtkVoxelCutArrays.h"
#include "Pipeline/vtkVoxelCutEditorRun.h"
#include "vtkGPUGrabCut.h"
#include "vtkGPUSegmentation.h"
#include "vtkScanReader.h"

#include "Core/GreyLevels.h"

#include <vtkCompositeDataSet.h>
#include <vtkInformation.h>
#include <vtkInformationDoubleVectorKey.h>
#include <vtkMatrix4x4.h>
#include <vtkUnsignedCharArray.h>

namespace vtkVoxelCut
{
namespace
{

using voxelcut::Index3;
using voxelcut::Region;

/// Those on the first one's grid that have the array. Without a name, it is the filter's own.
std::vector<Samples> PartsOf(vtkAlgorithm* filter, vtkDataObject* data, const char* name = nullptr)
{
  name = name ? name : filter->GetInputArrayInformation(0)->Get(vtkDataObject::FIELD_NAME());
  std::vector<Samples> parts;
  for (vtkImageData* image : vtkCompositeDataSet::GetDataSets<vtkImageData>(data))
  {
    const double* place = image->GetIndexToPhysicalMatrix()->GetData();
    for (const bool onCells : { false, true })
    {
      Samples part = { image, nullptr, onCells, {}, {} };
      vtkDataSetAttributes* arrays = image->GetAttributes(part.Place());
      part.Array = name && *name ? arrays->GetArray(name) : arrays->GetScalars();
      if (part.Array && !IsEmpty(part.Region()) &&
        part.Array->GetNumberOfTuples() ==
          static_cast<vtkIdType>(voxelcut::VoxelCount(part.Region().Size())) &&
        (parts.empty() ||
          std::equal(place, place + 12, parts[0].Image->GetIndexToPhysicalMatrix()->GetData())))
      {
        parts.push_back(part);
        break;
      }
    }
  }
  return parts;
}

std::vector<Samples> ScanOf(vtkAlgorithm* filter)
{
  const bool hasInput =
    filter->GetNumberOfInputPorts() > 0 && filter->GetNumberOfInputConnections(0) > 0;
  return PartsOf(filter, hasInput ? filter->GetInputDataObject(0, 0) : nullptr);
}

int ComponentOf(vtkAlgorithm* filter, const Samples& part)
{
  auto* editor = vtkGPUSegmentation::SafeDownCast(filter);
  auto* cut = vtkGPUGrabCut::SafeDownCast(filter);
  return std::clamp(editor ? editor->GetArrayComponent()
      : cut                ? cut->GetArrayComponent()
                           : 0,
    0, part.Array->GetNumberOfComponents() - 1);
}

/// Calls use(at), where at(offset) gives a sample.
template <class Use>
void WithSamples(const Samples& part, int component, const Use& use)
{
  vtkUnsignedCharArray* flags = part.Image->GetGhostArray(part.Place());
  const unsigned char* hidden = flags ? flags->GetPointer(0) : nullptr;
  const int bit = part.OnCells ? int{ vtkDataSetAttributes::HIDDENCELL }
                               : int{ vtkDataSetAttributes::HIDDENPOINT };
  const auto unlessHidden = [=](std::size_t i, double value)
  { return hidden && (hidden[i] & bit) != 0 ? NAN : value; };
  if (!part.Array->HasStandardMemoryLayout() || part.Array->GetDataType() == VTK_BIT)
  {
    use([&](std::size_t i)
      { return unlessHidden(i, part.Array->GetComponent(static_cast<vtkIdType>(i), component)); });
    return;
  }
  const std::size_t stride = part.Array->GetNumberOfComponents();
  voxelcut::DispatchScalarType(ToScalarType(part.Array->GetDataType()),
    [&](auto zero)
    {
      const auto* values = static_cast<const decltype(zero)*>(Values(part.Array)) + component;
      use([=](std::size_t i) { return unlessHidden(i, static_cast<double>(values[i * stride])); });
    });
}

template <class T, class At>
Tile<T> CutOut(const Region& held, const Region& wanted, const At& at)
{
  const Region region = Shared(held, wanted);
  Tile<T> tile = { region,
    std::vector<T>(IsEmpty(region) ? 0 : voxelcut::VoxelCount(region.Size())) };
  const Index3 size = held.Size();
  const Region part = Within(held, region);
  // Across the rows, each voxel waits for memory, so even one slice is worth sharing.
  voxelcut::Threads().ForEach(tile.Values.empty() ? 0 : part.Size()[2], 32,
    [&](std::size_t plane)
    {
      Region rows = part;
      rows.last[2] = rows.first[2] += static_cast<int>(plane);
      T* next = &tile.Values[plane * voxelcut::VoxelCount(rows.Size())];
      ForVoxels(rows, [&](const Index3& voxel) { *next++ = at(voxelcut::OffsetIn(size, voxel)); });
    });
  return tile;
}

vtkScanReader* ReaderOf(vtkAlgorithm* filter)
{
  while (
    filter && filter->GetNumberOfInputPorts() > 0 && filter->GetNumberOfInputConnections(0) > 0)
  {
    filter = filter->GetInputAlgorithm(0, 0);
  }
  return vtkScanReader::SafeDownCast(filter);
}

}

ScanFacts FactsOf(vtkAlgorithm* filter, bool withGreys)
{
  ScanFacts facts;
  std::vector<double> greys;
  voxelcut::Padding padding;
  for (const Samples& part : ScanOf(filter))
  {
    facts.Samples = voxelcut::editing::Around(facts.Samples, part.Region());
    for (std::size_t i = 0; i < 12; ++i)
    {
      const double* row = part.Image->GetIndexToPhysicalMatrix()->GetData() + 4 * (i % 3);
      facts.Columns[i / 3][i % 3] =
        row[i / 3] + (i / 3 == 3 && part.OnCells ? (row[0] + row[1] + row[2]) / 2 : 0);
      facts.Stamp = 31 * facts.Stamp + std::hash<double>()(row[i / 3]);
    }
    facts.Stamp += (part.Array->GetMTime() << 16) + ComponentOf(filter, part);
    WithSamples(part, ComponentOf(filter, part),
      [&](const auto& at)
      {
        const Index3 size = part.Region().Size();
        const auto some = voxelcut::OnEvenLattice(voxelcut::Threads(), size, withGreys ? 40 : 0,
          [&](const Index3& voxel) { return at(voxelcut::OffsetIn(size, voxel)); });
        greys.insert(greys.end(), some.begin(), some.end());
      });
    if (const double* ends = part.Array->GetInformation()->Get(vtkScanReader::PADDING()))
    {
      padding = { ends[0], ends[1] };
    }
  }
  greys = voxelcut::MeasuredSamples(std::move(greys), padding);
  const vtkScanReader* reader = ReaderOf(filter);
  facts.IsPatient = reader && reader->IsPatient();
  facts.HasUnit = reader && reader->HasUnit();
  facts.Window = voxelcut::FirstWindow(greys, facts.IsPatient);
  return facts;
}

std::vector<Tile<float>> GreysIn(vtkAlgorithm* filter, const Region& region)
{
  std::vector<Tile<float>> tiles;
  for (const Samples& part : ScanOf(filter))
  {
    WithSamples(part, ComponentOf(filter, part),
      [&](const auto& at)
      {
        tiles.push_back(CutOut<float>(
          part.Region(), region, [&](std::size_t i) { return static_cast<float>(at(i)); }));
      });
  }
  return tiles;
}

std::vector<Tile<std::uint16_t>> LabelsIn(vtkAlgorithm* filter, const Region& region)
{
  std::vector<Tile<std::uint16_t>> tiles;
  if (auto* editor = vtkGPUSegmentation::SafeDownCast(filter))
  {
    if (const voxelcut::editing::ObjectMap* map = editor->GetRun().CatchUp())
    {
      const auto first = [&](std::size_t axis)
      { return static_cast<int>(std::floor(map->Place().firstIndex[axis])); };
      const Region held =
        From({ { first(0), first(1), first(2) } }, voxelcut::AllOf(map->Scan().size));
      tiles.push_back(CutOut<std::uint16_t>(
        held, region, [labels = map->Labels()](std::size_t i) { return labels[i]; }));
    }
    return tiles;
  }
  for (const Samples& part : PartsOf(filter, filter->GetOutputDataObject(0), "Mask"))
  {
    WithSamples(part, 0,
      [&](const auto& at)
      {
        tiles.push_back(
          CutOut<std::uint16_t>(part.Region(), region, [&](std::size_t i) { return at(i) > 0; }));
      });
  }
  return tiles;
}

}
