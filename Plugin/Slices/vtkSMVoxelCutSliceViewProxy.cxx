#include "vtkSMVoxelCutSliceViewProxy.h"

#include "vtkPVVoxelCutSectionInformation.h"
#include "vtkSMVoxelCutSegmentationProxy.h"

#include <vtkImageData.h>
#include <vtkObjectFactory.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyIterator.h>

#include <cmath>

vtkStandardNewMacro(vtkSMVoxelCutSliceViewProxy);

namespace
{

template <class T>
void Paste(const std::vector<vtkVoxelCut::Tile<T>>& tiles, const voxelcut::Region& region, T blank,
  std::vector<T>& values)
{
  values.assign(voxelcut::VoxelCount(region.Size()), blank);
  for (const vtkVoxelCut::Tile<T>& tile : tiles)
  {
    tile.Region == region
      ? void(values = tile.Values)
      : CopyShared(tile.Values.data(), tile.Region, values.data(), region, sizeof(T));
  }
}

/// Without an editor, there is only GrabCut's mask.
std::vector<std::uint32_t> ColoursOf(vtkSMVoxelCutSegmentationProxy* editor)
{
  if (!editor)
  {
    constexpr std::uint32_t Orange = 0xffff8c00;
    return { 0, Orange };
  }
  std::vector<std::uint32_t> colours;
  for (const auto& object : editor->GetTable().Objects)
  {
    const auto [red, green, blue] = object.Colour;
    colours.resize(object.Label + 1);
    colours.back() = object.IsVisible ? 0xff000000 | red << 16 | green << 8 | blue : 0;
  }
  return colours;
}

}

vtkSMSourceProxy* vtkSMVoxelCutSliceViewProxy::GetFilter()
{
  const vtkSMPropertyHelper filter(this, "Filter");
  vtkSMProxy* found = filter.GetNumberOfElements() > 0 ? filter.GetAsProxy() : nullptr;
  if (!found)
  {
    // A Python state makes its views before its filters.
    const vtkNew<vtkSMProxyIterator> each;
    each->SetModeToOneGroup();
    each->SetSessionProxyManager(this->GetSessionProxyManager());
    for (each->Begin("sources"); !each->IsAtEnd(); each->Next())
    {
      const std::string_view name = each->GetProxy()->GetXMLName();
      found =
        name == "GPUSegmentation" || (name == "GPUGrabCut" && !found) ? each->GetProxy() : found;
    }
  }
  return vtkSMSourceProxy::SafeDownCast(found);
}

void vtkSMVoxelCutSliceViewProxy::Update()
{
  if (vtkSMSourceProxy* filter = this->GetFilter())
  {
    filter->UpdatePipeline(vtkSMPropertyHelper(this, "ViewTime").GetAsDouble());
  }
  this->FollowPipeline();
  this->Superclass::Update();
}

void vtkSMVoxelCutSliceViewProxy::FollowPipeline()
{
  vtkSMSourceProxy* filter = this->GetFilter();
  if (vtkPVVoxelCutSectionInformation::FactsOf(filter, false).Stamp != this->Facts.Stamp)
  {
    this->Facts = vtkPVVoxelCutSectionInformation::FactsOf(filter, true);
    this->Picture.Region = voxelcut::Nothing;
  }
  this->LabelRevision = 0;
  this->Fetch();
}

voxelcut::Index3 vtkSMVoxelCutSliceViewProxy::GetCursor()
{
  const std::vector<int> given = vtkSMPropertyHelper(this, "Cursor").GetIntArray();
  const voxelcut::Region& all = this->Facts.Samples;
  voxelcut::Index3 cursor = this->GetFrame(1, 1).Middle;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    cursor[axis] = given[axis] < 0 ? cursor[axis]
                                   : all.first[axis] + std::min(given[axis], all.Size()[axis] - 1);
  }
  return cursor;
}

std::array<double, 2> vtkSMVoxelCutSliceViewProxy::GetWindow()
{
  const double width = vtkSMPropertyHelper(this, "Window").GetAsDouble();
  const double level = vtkSMPropertyHelper(this, "Level").GetAsDouble();
  return width > 0 ? std::array{ level - width / 2, level + width / 2 } : this->Facts.Window;
}

vtkVoxelCutSliceFrame vtkSMVoxelCutSliceViewProxy::GetFrame(double width, double height)
{
  vtkVoxelCutSliceFrame frame;
  if (!IsEmpty(this->Facts.Samples))
  {
    frame = { this->Facts, std::clamp(vtkSMPropertyHelper(this, "Plane").GetAsInt(), 0, 2) };
  }
  const vtkSMPropertyHelper pan(this, "Pan");
  frame.Place({ std::max(width, 1.0), std::max(height, 1.0) },
    std::max(1e-3, vtkSMPropertyHelper(this, "Zoom").GetAsDouble()),
    { pan.GetAsDouble(0), pan.GetAsDouble(1) });
  return frame;
}

void vtkSMVoxelCutSliceViewProxy::Fetch()
{
  vtkSMSourceProxy* filter = this->GetFilter();
  if (!filter || IsEmpty(this->Facts.Samples))
  {
    this->Picture.Region = voxelcut::Nothing;
    ++this->Picture.Revision;
    return;
  }
  const int normal = this->GetFrame(1, 1).Normal;
  voxelcut::Region slice = this->Facts.Samples;
  slice.first[normal] = slice.last[normal] = this->GetCursor()[normal];
  const bool hasGreys = slice == this->Picture.Region;
  auto* editor = vtkSMVoxelCutSegmentationProxy::SafeDownCast(filter);
  if (const int revision = editor ? editor->GetRevision() : 1;
      std::exchange(this->LabelRevision, revision) == revision && hasGreys)
  {
    return;
  }
  const vtkNew<vtkPVVoxelCutSectionInformation> section;
  section->Wanted = this->Picture.Region = slice;
  section->WantsGreys = !hasGreys;
  filter->GatherInformation(section);
  if (!hasGreys)
  {
    Paste(section->Greys, slice, NAN, this->Picture.Greys);
  }
  const std::vector<std::uint16_t> labels = std::move(this->Picture.Labels);
  const std::vector<std::uint32_t> colours =
    std::exchange(this->Picture.Colours, ColoursOf(editor));
  Paste<std::uint16_t>(section->Labels, slice, 0, this->Picture.Labels);
  // Most strokes leave two of the three slices as they were.
  this->Picture.Revision +=
    hasGreys && labels == this->Picture.Labels && colours == this->Picture.Colours ? 0 : 1;
}

vtkImageData* vtkSMVoxelCutSliceViewProxy::CaptureWindowInternal(
  int magnificationX, int magnificationY)
{
  this->Update();
  const vtkSMPropertyHelper size(this, "ViewSize");
  const int width = std::max(1, size.GetAsInt(0) * magnificationX);
  const int height = std::max(1, size.GetAsInt(1) * magnificationY);
  std::vector<std::uint32_t> pixels(voxelcut::VoxelCount({ width, height, 1 }));
  this->Picture.Draw(
    this->GetFrame(width, height), this->GetWindow(), width, height, pixels.data());
  vtkImageData* image = vtkImageData::New();
  image->SetDimensions(width, height, 1);
  const int channels = GetTransparentBackground() ? 4 : 3;
  image->AllocateScalars(VTK_UNSIGNED_CHAR, channels);
  auto* bytes = static_cast<unsigned char*>(image->GetScalarPointer());
  voxelcut::ForVoxels(voxelcut::AllOf({ channels, width, height }),
    [&](const voxelcut::Index3& at)
    {
      constexpr int Shifts[] = { 16, 8, 0, 24 };
      *bytes++ = pixels[voxelcut::OffsetIn({ width, height, 1 }, at[1], height - 1 - at[2], 0)] >>
        Shifts[at[0]];
    });
  return image;
}
