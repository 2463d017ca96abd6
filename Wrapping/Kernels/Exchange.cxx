#include "Exchange.h"

namespace nb = nanobind;

namespace voxelcut::python
{
namespace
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

}

nb::dlpack::dtype DtypeOf(ScalarType type)
{
  return DispatchScalarType(type, [](auto zero) { return nb::dtype<decltype(zero)>(); });
}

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

Samples SamplesOf(const Argument& argument, bool toHost)
{
  const auto& [input, byteSwapped, booleans] = argument;
  Volume volume;
  volume.type = TypeOf(input);
  volume.device = DeviceOf(input);
  StridedArray array = { static_cast<const std::byte*>(input.data()), SizeOf(volume.type),
    { 1, 1, 1, 1 }, {}, byteSwapped, volume.device, booleans };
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
  volume.size = { static_cast<int>(array.shape[2]), static_cast<int>(array.shape[1]),
    static_cast<int>(array.shape[0]) };
  volume.stride = static_cast<int>(array.shape[3]);
  auto storage = Packed(array);
  if (toHost && volume.device != OnHost)
  {
    storage = Transferred(storage.get(), array.Count() * array.valueBytes, volume.device, OnHost);
    volume.device = OnHost;
  }
  volume.data = storage.get();
  return { storage, volume };
}

nb::object Export(const Block& storage, void* data, std::initializer_list<std::size_t> shape,
  nb::dlpack::dtype type, int device)
{
  const nb::capsule owner(
    new Block(storage), [](void* block) noexcept { delete static_cast<Block*>(block); });
  return nb::cast(nb::ndarray<nb::array_api>(data, shape, owner, {}, type,
    device == OnHost ? nb::device::cpu::value : nb::device::cuda::value, std::max(device, 0)));
}

}
