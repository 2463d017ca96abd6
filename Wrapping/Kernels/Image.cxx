#include "Image.h"

#include "Core/Arrays.h"
#include "Core/Blanks.h"

#include <atomic>

namespace voxelcut::python
{

ScalarType TypeOf(const Input& input)
{
  for (int type = 0; type <= static_cast<int>(ScalarType::Float64); ++type)
  {
    if (DtypeOf(static_cast<ScalarType>(type)) == input.dtype())
    {
      return static_cast<ScalarType>(type);
    }
  }
  if (input.dtype() == nb::dtype<bool>())
  {
    return ScalarType::UInt8;
  }
  throw InvalidInput("The samples are not integers, float32 or float64. Convert them first.");
}

nb::dlpack::dtype DtypeOf(ScalarType type)
{
  return DispatchScalarType(type, [](auto zero) { return nb::dtype<decltype(zero)>(); });
}

namespace
{

int DeviceOf(const Input& input)
{
  const int kind = input.device_type();
  if (kind == nb::device::cuda::value || kind == nb::device::cuda_managed::value)
  {
    return input.device_id();
  }
  if (kind == nb::device::cpu::value || kind == nb::device::cuda_host::value)
  {
    return OnHost;
  }
  throw InvalidInput("The array is neither in main memory nor on a CUDA GPU. Move it to one.");
}

StridedArray StridesOf(const Argument& argument)
{
  const auto& [input, byteSwapped, booleans] = argument;
  StridedArray array = { static_cast<const std::byte*>(input.data()), SizeOf(TypeOf(input)),
    { 1, 1, 1, 1 }, {}, byteSwapped, DeviceOf(input), booleans };
  for (std::size_t axis = 0; axis < std::min<std::size_t>(input.ndim(), StridedArray::Axes); ++axis)
  {
    if (input.shape(axis) > INT32_MAX)
    {
      throw InvalidInput(
        Message("Axis ", axis, " has ", input.shape(axis), " samples. Work on it in parts."));
    }
    array.shape[axis] = static_cast<std::int64_t>(input.shape(axis));
    array.strides[axis] = input.stride(axis) * static_cast<std::int64_t>(array.valueBytes);
  }
  return array;
}

/// Empty if nothing is hidden.
Mask BlanksOf(const Flags& flags)
{
  const auto& [onCells, points, ofPoints, ofCells] = flags;
  const auto hides = [](const std::optional<FlagArray>& array, std::uint8_t flag)
  {
    return array &&
      std::any_of(array->data(), array->data() + array->size(),
        [flag](std::uint8_t all) { return (all & flag) != 0; });
  };
  const GridFlags grid = { points, ofPoints ? ofPoints->data() : nullptr,
    ofCells ? ofCells->data() : nullptr, hides(ofPoints, HiddenPoint),
    hides(ofCells, HiddenCell) ? HiddenCell : std::uint8_t{} };
  return grid.hidesPoints || grid.hidingCells != 0 ? FindBlanks(grid, onCells) : Mask();
}

}

Geometry GeometryOf(const Placement& placement)
{
  const auto& [origin, spacing, direction, firstIndex] = placement;
  return { origin, spacing, direction, firstIndex };
}

Placement PlacementOf(const Geometry& geometry)
{
  return { geometry.origin, geometry.spacing, geometry.direction, geometry.firstIndex };
}

Image::Image(const Argument& argument, const Placement& placement,
  const std::optional<Flags>& flags, bool toHost, bool copy, const nb::dict& settings)
  : source(std::get<Input>(argument))
  , booleans(std::get<2>(argument))
  , geometry(GeometryOf(placement))
{
  static std::atomic<std::uint64_t> images = 0;
  Job(settings).Run(
    [&](const Progress&)
    {
      MakeWorldMap(geometry);
      const StridedArray array = StridesOf(argument);
      home = array.device;
      storage = Packed(array, copy);
      if (toHost && home != OnHost)
      {
        storage = Transferred(storage.get(), array.Count() * array.valueBytes, home, OnHost);
      }
      blanks = flags ? BlanksOf(*flags) : Mask();
      const auto length = [&](int axis) { return static_cast<int>(array.shape[axis]); };
      volume = { storage.get(), TypeOf(source), { length(2), length(1), length(0) }, length(3),
        { ++images, 0 }, toHost ? OnHost : home, blanks.empty() ? nullptr : blanks.data() };
    });
  if (storage.get() != source.data())
  {
    source = {};
  }
}

Volume Image::Component(int component) const
{
  CheckChoice("component", component, volume.stride);
  Volume one = volume;
  one.data = storage.get() + component * SizeOf(volume.type);
  return one;
}

}
