#include "Segmentation/Prior/CudaNetwork.h"

#include "Core/CudaExecutor.cuh"
#include "Core/Warp.cuh"

#include <numeric>

namespace voxelcut::prior
{
namespace
{

/// A warp sums so many outputs for so many samples of a row. Its lanes share out the terms.
constexpr int WarpOutputs = 8;
constexpr int WarpSamples = WarpSize / WarpOutputs;
/// The terms that a lane loads at once. Every layer's inputs are a multiple of it.
constexpr int ChunkBytes = sizeof(uint4);
/// Is added to the network's inputs, which are then bytes like all other activations.
constexpr int InputShift = 128;

/// A cube of samples for each mirror image, with the channels side by side.
template <class Value>
struct Level
{
  int side;
  int channels;
  Buffer<Value> values;

  std::size_t Samples() const { return std::size_t{ Mirrors } * side * side * side; }
};

struct Stencil
{
  int inputSide, side, chunksPerTap, outputs, size, stride;
  const uint4* weights;
  const std::int32_t* biases;
  const std::int32_t* scales;
};

__device__ int AddProducts(const uint4& terms, const uint4& weights, int sum)
{
  asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(terms.x), "r"(weights.x));
  asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(terms.y), "r"(weights.y));
  asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(terms.z), "r"(weights.z));
  asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(terms.w), "r"(weights.w));
  return sum;
}

/// Lane i gets the sum over all lanes of sums[i]. Each step halves what a lane looks after.
template <int Half = WarpSize / 2>
__device__ int SumAcrossLanes(int (&sums)[WarpSize])
{
  const bool isUpper = (Lane() & Half) != 0;
#pragma unroll
  for (int i = 0; i < Half; ++i)
  {
    const int kept = isUpper ? sums[Half + i] : sums[i];
    sums[i] = kept + __shfl_xor_sync(AllLanes, isUpper ? sums[i] : sums[Half + i], Half);
  }
  if constexpr (Half > 1)
  {
    return SumAcrossLanes<Half / 2>(sums);
  }
  return sums[0];
}

template <class Value>
__global__ void __launch_bounds__(128) ConvolveKernel(Stencil layer,
  const uint4* __restrict__ input, const Value* __restrict__ added, Value* __restrict__ output)
{
  // Neighbouring warps share their weights.
  const int samples = Mirrors * layer.side * layer.side * layer.side;
  const int task = static_cast<int>(WarpInGrid()) * WarpSamples;
  const int firstSample = task % samples;
  const int firstOutput = task / samples * WarpOutputs;
  const int side = layer.side;
  const int width = layer.inputSide;
  const auto start = [&](int place) { return place % side * layer.stride - layer.size / 2; };
  const Int3 corner = { start(firstSample), start(firstSample / side),
    start(firstSample / side / side) };
  const int mirror = firstSample / side / side / side;
  const int chunks = layer.size * layer.size * layer.size * layer.chunksPerTap;

  int sums[WarpSize] = {};
  for (int chunk = Lane(); chunk < chunks; chunk += WarpSize)
  {
    const int tap = chunk / layer.chunksPerTap;
    const int y = corner.y + tap / 3 % 3;
    const int z = corner.z + tap / 9;
    const bool hasRow = y >= 0 && y < width && z >= 0 && z < width;
    const int row = ((mirror * width + z) * width + y) * width;
    uint4 terms[WarpSamples];
#pragma unroll
    for (int i = 0; i < WarpSamples; ++i)
    {
      const int x = corner.x + i * layer.stride + tap % 3;
      terms[i] = hasRow && x >= 0 && x < width ? input[(row + x - tap) * layer.chunksPerTap + chunk]
                                               : uint4{};
    }
#pragma unroll
    for (int j = 0; j < WarpOutputs; ++j)
    {
      const uint4 weights = layer.weights[(firstOutput + j) * chunks + chunk];
#pragma unroll
      for (int i = 0; i < WarpSamples; ++i)
      {
        sums[i * WarpOutputs + j] = AddProducts(terms[i], weights, sums[i * WarpOutputs + j]);
      }
    }
  }
  const int channel = firstOutput + Lane() % WarpOutputs;
  const int at = (firstSample + Lane() / WarpOutputs) * layer.outputs + channel;
  const int value = OutputOf(SumAcrossLanes(sums), layer.biases[channel], layer.scales[channel]) +
    (added != nullptr ? added[at] : 0);
  output[at] = static_cast<Value>(
    min(max(value, int{ std::numeric_limits<Value>::min() }), std::numeric_limits<Value>::max()));
}

/// The first layer reads cubes of eight samples that do not overlap, and the last writes such. So
/// each is stored as one sample, and this is the sample of the box that a thread's part stands for.
__device__ int SampleOfPart(const Index3& axes, int part)
{
  constexpr int Cubes = Side / 2;
  const int cube = part / 8;
  return SampleSeenAt(axes, part / (Side * Side * Side),
    { cube % Cubes * 2 + part % 2, cube / Cubes % Cubes * 2 + part / 2 % 2,
      cube / Cubes / Cubes % Cubes * 2 + part / 4 % 2 });
}

__global__ void MirrorKernel(const uint2* inputs, Index3 axes, uint2* cubes)
{
  const auto part = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const uint2 channels = inputs[SampleOfPart(axes, part)];
  constexpr unsigned Shifts = InputShift * 0x01010101U;
  cubes[part] = { channels.x ^ Shifts, channels.y ^ Shifts };
}

/// `sums` start at zero.
__global__ void SumKernel(const std::int16_t* cubes, Index3 axes, int* sums)
{
  const auto part = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  atomicAdd(&sums[SampleOfPart(axes, part)], cubes[part]);
}

/// Four channels a thread. `side` is the finer one's.
__global__ void AddDoubledKernel(const unsigned* coarse, int side, int words, unsigned* fine)
{
  const auto i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int sample = i / words;
  const int half = side / 2;
  const int from =
    (sample / side / side / 2 * half + sample / side % side / 2) * half + sample % side / 2;
  fine[i] = __vaddus4(fine[i], coarse[from * words + i % words]);
}

/// Each layer's weights, then its biases and its scales, as the device holds them.
struct Numbers
{
  std::vector<std::byte> bytes;
  std::vector<std::size_t> starts;

  Numbers()
  {
    const auto append = [&](const auto* values, std::size_t count)
    {
      const auto* first = reinterpret_cast<const std::byte*>(values);
      bytes.insert(bytes.end(), first, first + count * sizeof(*values));
    };
    for (const Layer& layer : Layers())
    {
      std::vector<std::int32_t> biases = layer.biases;
      for (int output = 0; starts.empty() && output < layer.outputs; ++output)
      {
        const std::int8_t* own = layer.weights + output * layer.Terms();
        biases[output] -= InputShift * std::accumulate(own, own + layer.Terms(), 0);
      }
      starts.push_back(bytes.size());
      append(layer.weights, layer.outputs * layer.Terms());
      append(biases.data(), biases.size());
      append(layer.scales.data(), layer.scales.size());
    }
  }
};

const Numbers& AllNumbers()
{
  static const Numbers numbers;
  return numbers;
}

template <class Value>
Level<Value> Convolve(CudaExecutor& executor, int number, const std::byte* numbers,
  const Level<std::uint8_t>& input, const Level<Value>* added)
{
  const Layer& layer = Layers()[number];
  const std::byte* memory = numbers + AllNumbers().starts[number];
  const int stride = number == 0 ? 1 : layer.stride;
  Level<Value> output = { input.side / stride, layer.outputs, {} };
  output.values = executor.Scratch<Value>(output.Samples() * output.channels);
  const auto* biases =
    reinterpret_cast<const std::int32_t*>(memory + layer.outputs * layer.Terms());
  const Stencil stencil = { input.side, output.side, input.channels / ChunkBytes, layer.outputs,
    number == 0 ? 1 : layer.size, stride, reinterpret_cast<const uint4*>(memory), biases,
    biases + layer.outputs };
  executor.Launch(ConvolveKernel<Value>, output.Samples() * output.channels, 128, 128, stencil,
    reinterpret_cast<const uint4*>(input.values.Data()),
    added != nullptr ? added->values.Data() : nullptr, output.values.Data());
  return output;
}

}

CudaNetwork::CudaNetwork(CudaExecutor& executor)
  : executor_(executor)
  , numbers_(executor.Resident<std::byte>(AllNumbers().bytes.size()))
{
  const std::vector<std::byte>& bytes = AllNumbers().bytes;
  executor.Upload(numbers_.Data(), bytes.data(), bytes.size());
}

std::vector<int> CudaNetwork::Look(const Inputs& inputs, const Index3& axes) const
{
  using Bytes = Level<std::uint8_t>;
  const std::size_t count = inputs.size();
  const auto plain = executor_.Scratch<uint2>(count);
  executor_.Copy(plain.Data(), inputs.data(), count * sizeof(uint2));
  const Bytes cubes = { Side / 2, 8 * ChannelCount,
    executor_.Scratch<std::uint8_t>(Mirrors * count * ChannelCount) };
  executor_.Launch(MirrorKernel, Mirrors * count, 128, 128, plain.Data(), axes,
    reinterpret_cast<uint2*>(cubes.values.Data()));

  const auto convolve = [&](int number, const Bytes& from, const Bytes* added)
  { return Convolve(executor_, number, numbers_.Data(), from, added); };
  const auto addDoubled = [&](const Bytes& coarse, Bytes& fine)
  {
    const int words = fine.channels / 4;
    executor_.Launch(AddDoubledKernel, fine.Samples() * words, 128, 128,
      reinterpret_cast<const unsigned*>(coarse.values.Data()), fine.side, words,
      reinterpret_cast<unsigned*>(fine.values.Data()));
  };
  const auto odds = Convolve<std::int16_t>(executor_, static_cast<int>(Layers().size()) - 1,
    numbers_.Data(), RunHiddenLayers(cubes, convolve, addDoubled), nullptr);

  const auto sums = executor_.Scratch<int>(count);
  CheckCuda(cudaMemsetAsync(sums.Data(), 0, count * sizeof(int), executor_.Stream()), "running");
  executor_.Launch(SumKernel, Mirrors * count, 128, 128, odds.values.Data(), axes, sums.Data());
  std::vector<int> result(count);
  executor_.Read(sums.Data(), count, result.data());
  return result;
}

}
