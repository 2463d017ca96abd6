#include "SegmentationCases.h"

#include "vtkScanReader.h"

#include <vtkNIFTIImageReader.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <random>

namespace
{

vtkSmartPointer<vtkImageData> Read(const std::string& stem)
{
  vtkNew<vtkScanReader> nrrd;
  vtkNew<vtkNIFTIImageReader> nifti;
  nrrd->SetFileName((stem + ".nrrd").c_str());
  nifti->SetFileName((stem + ".nii.gz").c_str());
  vtkImageAlgorithm* reader = nifti;
  reader = std::filesystem::exists(stem + ".nrrd") ? nrrd : reader;
  reader->Update();
  return reader->GetOutput();
}

template <class IsObject>
SegmentationCase Load(const std::string& name, const std::filesystem::path& folder,
  const char* labelFile, const IsObject& isObject)
{
  SegmentationCase scan = { name, Read(folder / "image"), {} };
  const vtkSmartPointer<vtkDataArray> labels =
    Read(folder / labelFile)->GetPointData()->GetScalars();
  for (vtkIdType i = 0; i < labels->GetNumberOfTuples(); ++i)
  {
    scan.Truth.push_back(isObject(labels->GetTuple1(i)));
  }
  return scan;
}

std::array<int, 3> VoxelAt(std::size_t offset, const int* size)
{
  const int i = static_cast<int>(offset);
  return { i % size[0], i / size[0] % size[1], i / size[0] / size[1] };
}

/// The largest 6-connected set of voxels that are wrong in the same way. Marks it 3 in `errors`.
std::vector<std::size_t> LargestError(Labels& errors, const int* size)
{
  const std::ptrdiff_t steps[3] = { 1, size[0], std::ptrdiff_t{ size[0] } * size[1] };
  std::vector<std::size_t> largest;
  for (std::size_t start = 0; start < errors.size(); ++start)
  {
    const std::uint8_t kind = std::exchange(errors[start], 0);
    std::vector<std::size_t> part(kind != 0 ? 1 : 0, start);
    for (std::size_t i = 0; i < part.size(); ++i)
    {
      const auto at = VoxelAt(part[i], size);
      for (int face = 0; face < 6; ++face)
      {
        const int axis = face / 2;
        const int step = face % 2 * 2 - 1;
        const std::size_t next = part[i] + step * steps[axis];
        if (at[axis] + step >= 0 && at[axis] + step < size[axis] && errors[next] == kind)
        {
          errors[next] = 0;
          part.push_back(next);
        }
      }
    }
    if (part.size() > largest.size())
    {
      largest = std::move(part);
    }
  }
  std::sort(largest.begin(), largest.end());
  return largest;
}

/// The voxel of a sorted set that is farthest from all others, by a chamfer distance.
std::size_t Deepest(const std::vector<std::size_t>& part, vtkImageData* image)
{
  const int* size = image->GetDimensions();
  const double* spacing = image->GetSpacing();
  std::vector<float> depths(image->GetNumberOfPoints());
  for (const std::size_t voxel : part)
  {
    depths[voxel] = 1e9;
  }
  const auto relax = [&](std::size_t voxel)
  {
    const auto at = VoxelAt(voxel, size);
    for (int i = 0; i < 27; ++i)
    {
      const int d[3] = { i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1 };
      const auto inside = [&](int axis)
      { return at[axis] + d[axis] >= 0 && at[axis] + d[axis] < size[axis]; };
      const float across = inside(0) && inside(1) && inside(2)
        ? depths[voxel + (d[2] * size[1] + d[1]) * size[0] + d[0]]
        : 0;
      depths[voxel] = std::min(depths[voxel],
        across +
          static_cast<float>(std::hypot(d[0] * spacing[0], d[1] * spacing[1], d[2] * spacing[2])));
    }
  };
  std::for_each(part.begin(), part.end(), relax);
  std::for_each(part.rbegin(), part.rend(), relax);
  return *std::max_element(
    part.begin(), part.end(), [&](auto a, auto b) { return depths[a] < depths[b]; });
}

}

Box SegmentationCase::BoxWithMargins(const std::array<double, 6>& margins) const
{
  const int* size = this->Image->GetDimensions();
  Box box = { size[0], -1, size[1], -1, size[2], -1 };
  for (std::size_t i = 0; i < this->Truth.size(); ++i)
  {
    for (std::size_t axis = 0; this->Truth[i] != 0 && axis < 3; ++axis)
    {
      box[2 * axis] = std::min(box[2 * axis], VoxelAt(i, size)[axis]);
      box[2 * axis + 1] = std::max(box[2 * axis + 1], VoxelAt(i, size)[axis]);
    }
  }
  for (std::size_t low = 0; low < 6; low += 2)
  {
    const int length = box[low + 1] - box[low] + 1;
    const auto margin = [&](std::size_t face)
    { return static_cast<int>(std::lround(margins[face] * length)); };
    box[low] = std::max(box[low] - margin(low), 0);
    box[low + 1] = std::min(box[low + 1] + margin(low + 1), size[low / 2] - 1);
  }
  return box;
}

Box SegmentationCase::HandDrawnBox(unsigned seed) const
{
  std::mt19937 random(seed + static_cast<unsigned>(this->Truth.size()));
  std::array<double, 6> margins{};
  std::generate(
    margins.begin(), margins.end(), [&] { return 0.3e-3 * static_cast<double>(random() % 1001); });
  return this->BoxWithMargins(margins);
}

Labels MaskOf(vtkGPUGrabCut* filter)
{
  auto* mask =
    vtkUnsignedCharArray::SafeDownCast(filter->GetOutput()->GetPointData()->GetArray("Mask"));
  return mask ? Labels(mask->GetPointer(0), mask->GetPointer(0) + mask->GetNumberOfValues())
              : Labels();
}

Labels SegmentationCase::Segment(vtkGPUGrabCut* filter, const Box& box) const
{
  filter->SetInputData(this->Image);
  filter->SetBoxExtent(box.data());
  filter->RemoveAllSeeds();
  filter->Update();
  return MaskOf(filter);
}

Labels SegmentationCase::Correct(vtkGPUGrabCut* filter) const
{
  Labels errors = MaskOf(filter);
  std::transform(errors.begin(), errors.end(), this->Truth.begin(), errors.begin(),
    [](int found, int truth) { return found == truth ? 0 : 1 + truth; });
  const std::vector<std::size_t> error = LargestError(errors, this->Image->GetDimensions());
  if (!error.empty())
  {
    const std::size_t voxel = Deepest(error, this->Image);
    const double* spacing = this->Image->GetSpacing();
    const double* point = this->Image->GetPoint(static_cast<vtkIdType>(voxel));
    filter->AddSeed(point[0], point[1], point[2], 2 * *std::min_element(spacing, spacing + 3),
      this->Truth[voxel]);
    filter->Update();
  }
  return MaskOf(filter);
}

double SegmentationCase::Dice(const Labels& mask) const
{
  std::size_t shared = 0;
  std::size_t total = 0;
  for (std::size_t i = 0; i < mask.size(); ++i)
  {
    shared += mask[i] & this->Truth[i];
    total += mask[i] + this->Truth[i];
  }
  return 2 * static_cast<double>(shared) / static_cast<double>(std::max<std::size_t>(total, 1));
}

std::vector<SegmentationCase> LoadSegmentationCases(const std::filesystem::path& data)
{
  std::vector<SegmentationCase> cases;
  for (const std::string name : { "braintumour_t1", "glioma_flair", "hippocampus", "lungs_ct",
         "lungtumour_ct", "sarcoma_ct", "sarcoma_pet", "spinalcord_t2" })
  {
    const std::filesystem::path folder = data / "segmentation" / name;
    if (!std::filesystem::exists(folder))
    {
      return {};
    }
    cases.push_back(Load(name, folder, "mask",
      [&](double label) { return name == "lungs_ct" ? label == 5 || label == 6 : label > 0; }));
  }
  return cases;
}

std::vector<SegmentationCase> LoadValidationCases(const std::filesystem::path& data)
{
  std::ifstream table(data / "validation" / "cases.tsv");
  std::vector<SegmentationCase> cases;
  std::string folder;
  std::getline(table, folder);
  for (int wanted = 0; table >> folder >> wanted;)
  {
    cases.push_back(Load(folder + " " + std::to_string(wanted), data / "validation" / folder,
      "labels", [=](double label) { return label == wanted; }));
  }
  return cases;
}
