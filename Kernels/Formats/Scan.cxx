#include "Formats/Scan.h"

#include "Core/HostMemory.h"
#include "Core/JobScope.h"
#include "Core/Machine.h"
#include "Formats/ArrayFile.h"
#include "Formats/Dicom/DicomScan.h"
#include "Formats/FormatTable.h"
#include "Formats/FourthAxis.h"

#include <cmath>
#include <filesystem>

namespace voxelcut
{
namespace
{

ArrayFile DescribeRaw(const std::string& path, const RawFormat& raw)
{
  ArrayFile file;
  file.type = raw.type;
  file.size = raw.size;
  file.hasSpacing = {};
  file.bigEndian = raw.bigEndian;
  file.headerPath = path;
  file.data = { { path, Encoding::Raw, raw.headerBytes } };
  CheckLayout(file, path);
  const std::uint64_t found = InputFile(path).Size();
  const std::uint64_t wanted = file.ValueCount() * SizeOf(file.type);
  if (found < raw.headerBytes || found - raw.headerBytes != wanted)
  {
    throw FileError(
      Message("\"", path, "\" has ", found, " bytes, but ", SizeText(raw.size), " samples of ",
        8 * SizeOf(raw.type), " bits take ", wanted, ", after a header of ", raw.headerBytes, "."),
      { { "correct ", Setting::RawDimensions } });
  }
  return file;
}

}

std::vector<double> ScanLayout::Times() const
{
  const double interval = std::isnormal(timeInterval) && timeInterval > 0 ? timeInterval : 1;
  std::vector<double> times(timeSteps);
  for (int i = 0; i < timeSteps; ++i)
  {
    times[i] = i * interval;
  }
  return times;
}

std::string SeriesSummary::Text() const
{
  std::ostringstream voxel;
  voxel.imbue(std::locale::classic());
  voxel.precision(3);
  voxel << spacing[0] << " x " << spacing[1] << " x " << spacing[2];
  return Message(key, ": ", description, description.empty() ? "" : ", ", modality,
    modality.empty() ? "" : ", ", size[2], size[2] == 1 ? " slice of " : " slices of ", size[0],
    " x ", size[1], timeSteps > 1 ? Message(" at ", timeSteps, " times") : "", ", voxel ",
    voxel.str(), " mm");
}

std::size_t BytesToRead(const ScanLayout& layout, const Region& region)
{
  const std::size_t bytes = VoxelCount(region.Size()) * layout.VoxelBytes();
  if (bytes > UsableMemoryBytes())
  {
    throw OutOfMemory(Message("The scan takes ", Mebibytes(bytes),
      " MiB, more memory than this process can have. Read a part of it, or use \"voxelcut "
      "mesh\"."));
  }
  return bytes;
}

void SettleSpacing(ScanLayout& layout, const std::array<double, 3>& given)
{
  std::array<double, 3>& spacing = layout.geometry.spacing;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    if (!(given[axis] >= 0) || !std::isfinite(given[axis]))
    {
      throw InvalidInput(Message("The spacing ", given[axis],
        " is no length. Give a positive one, or 0 to use the file's."));
    }
    if (given[axis] > 0)
    {
      spacing[axis] = std::copysign(given[axis], spacing[axis]);
      layout.hasSpacing[axis] = true;
    }
  }
  layout.provenance.hasUnit = layout.HasUnit();
  const auto [x, y, z] = layout.hasSpacing;
  spacing[2] = z ? spacing[2] : std::abs(spacing[0]);
  if (!x || !y || !z)
  {
    layout.notes.emplace_back(
      Message("The scan does not give its ", x && y ? "slice distance" : "pixel size",
        ", so the spacing is taken to be ", spacing[0], " x ", spacing[1], " x ", spacing[2],
        x && y ? " mm." : ", and lengths are in voxels."),
      std::vector<Remedy>{ { "to change that, ", Setting::Spacing } });
  }
}

std::unique_ptr<Scan> OpenScan(const std::string& path, const ScanOptions& options)
{
  std::unique_ptr<Scan> scan = options.raw.size == Index3{}
    ? OpenAnyFormat(path, options)
    : OpenArrayFile(DescribeRaw(path, options.raw));
  scan = options.asSlices ? WithFourthAxisAsSlices(std::move(scan)) : std::move(scan);
  ScanLayout& layout = scan->layout_;
  if (const bool timed = layout.timeSteps > 1;
      layout.size[2] == 1 && (timed || layout.components > 1))
  {
    layout.notes.emplace_back(
      Message("The scan has one slice, with ", timed ? layout.timeSteps : layout.components,
        timed ? " time steps." : " components."),
      std::vector<Remedy>{ { "if those are its slices, ", Setting::AsSlices } });
  }
  SettleSpacing(layout, options.spacing);
  CheckLayout(layout, path);
  return scan;
}

std::unique_ptr<Scan> OpenScan(const std::vector<std::string>& paths, const ScanOptions& options)
{
  std::unique_ptr<Scan> first = OpenScan(paths.at(0), options);
  // Of DICOM files, those of other series are offered beside the first one's.
  return paths.size() == 1 || first->Uses(paths.back()) || IsDicom(paths[0])
    ? std::move(first)
    : WithFilesAsTimes(std::move(first), paths, options);
}

void Scan::ReadBySlices(const Region& region, const Destination& destination,
  const Threads& threads, const Progress& progress,
  const std::function<void(int, std::byte*)>& readSlice) const
{
  const Index3 size = region.Size();
  const bool wholeSlices = size[0] == layout_.size[0] && size[1] == layout_.size[1];
  const std::size_t partVoxels = VoxelCount({ size[0], size[1], 1 });
  const auto readRange = [&](int begin, int end)
  {
    const Block spare = HostBlock(wholeSlices ? 0 : layout_.SliceBytes());
    for (int z = begin; z < end; ++z)
    {
      JobScope::Pulse();
      std::byte* part = static_cast<std::byte*>(destination.values) +
        (z - region.first[2]) * partVoxels * layout_.VoxelBytes();
      readSlice(z, wholeSlices ? part : spare.get());
      if (!wholeSlices)
      {
        Region slice = AllOf(layout_.size);
        slice.first[2] = slice.last[2] = z;
        CopyShared(spare.get(), slice, destination.values, region, layout_.VoxelBytes());
      }
      destination.Report(part, partVoxels);
    }
  };
  const int batch = std::max(128, size[2] / 100);
  for (int done = 0; done < size[2]; done += batch)
  {
    const int first = region.first[2] + done;
    const int count = std::min(batch, size[2] - done);
    threads.ForRanges(count, 1,
      [&](std::size_t begin, std::size_t end)
      { readRange(first + static_cast<int>(begin), first + static_cast<int>(end)); });
    progress.Report(done + count, size[2]);
  }
}

void CheckLayout(const ScanLayout& layout, const std::string& path)
{
  const auto [x, y, z] = layout.size;
  const auto [least, most] = std::minmax({ x, y, z, layout.components, layout.timeSteps });
  const double slice = static_cast<double>(SizeOf(layout.type)) * x * y * layout.components;
  if (least < 1 || most >= 1 << 30 || slice > 0x1p32 || slice * z * layout.timeSteps > 0x1p50)
  {
    throw FileError(Message("\"", path, "\" is said to have ", SizeText(layout.size), " samples, ",
      layout.components, " components and ", layout.timeSteps,
      " time steps. The limits are 1 to 2^30 - 1 along an axis, 4 GiB in a slice and 1 PiB in all. "
      "Check its header."));
  }
  try
  {
    MakeWorldMap(layout.geometry);
  }
  catch (const InvalidInput& error)
  {
    throw FileError(error.Why().After(Message("The header of \"", path, "\" is unusable.")));
  }
}

void SetAxis(Geometry& geometry, std::size_t axis, const std::array<double, 3>& step)
{
  geometry.spacing[axis] = std::hypot(step[0], step[1], step[2]);
  for (std::size_t row = 0; row < 3; ++row)
  {
    // Adding zero turns -0 into 0.
    geometry.direction[3 * row + axis] = step[row] / geometry.spacing[axis] + 0.0;
  }
}

std::string RescalingRemark(double slope, double intercept)
{
  return Message("The stored numbers are multiplied by ", slope, ", and ", intercept, " is added.");
}

bool IsSameFile(const std::string& a, const std::string& b)
{
  std::error_code ignored;
  return std::filesystem::equivalent(a, b, ignored);
}

}
