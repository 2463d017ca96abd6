// Seeded volumes, and the fixture that runs a test on each back end.
#pragma once

#include "Environment.h"

#include "Core/Devices.h"
#include "Isosurface/Isosurface.h"

#include <atomic>
#include <cmath>
#include <random>

namespace voxelcut
{

using ::Contains;

constexpr Structure AllStructures[] = { Structure::None, Structure::BrickList, Structure::KdTree,
  Structure::IntervalTree, Structure::Quadtree, Structure::Octree, Structure::Automatic };

constexpr ScalarType AllTypes[] = { ScalarType::Int8, ScalarType::UInt8, ScalarType::Int16,
  ScalarType::UInt16, ScalarType::Int32, ScalarType::UInt32, ScalarType::Int64, ScalarType::UInt64,
  ScalarType::Float32, ScalarType::Float64 };

/// All of the host's arrays, end to end.
inline std::string BytesOf(const Mesh& mesh)
{
  std::string bytes;
  for (const Attribute attribute : AllAttributes)
  {
    bytes.append(mesh.Host<char>(attribute), mesh.Bytes(attribute));
  }
  return bytes;
}

template <class T>
Volume ViewOf(const std::vector<T>& samples, const std::array<int, 3>& size)
{
  static std::atomic<std::uint64_t> revision = 0;
  return { samples.data(), ScalarTypeOf<T>(), size, 1, { ++revision, 0 } };
}

/// Smooth waves with a little noise: whole numbers from 0 to 100, so ties abound and most bricks
/// have a narrow span. Some samples are NaN or infinite.
inline std::vector<double> Waves(const std::array<int, 3>& size, unsigned seed)
{
  std::mt19937 random(seed);
  std::vector<double> values;
  for (int z = 0; z < size[2]; ++z)
  {
    for (int y = 0; y < size[1]; ++y)
    {
      for (int x = 0; x < size[0]; ++x)
      {
        const double wave = std::sin(0.11 * x + seed) + std::sin(0.09 * y) + std::cos(0.13 * z);
        const double odd[] = { std::nan(""), HUGE_VAL, -HUGE_VAL };
        const auto draw = random() % 9000;
        values.push_back(
          draw < 3 ? odd[draw] : std::round(48 + 16 * wave) + static_cast<double>(draw % 5));
      }
    }
  }
  return values;
}

/// What is added to Waves in type T, so that signed types get both signs.
template <class T>
constexpr double WaveShift = std::is_signed_v<T> ? -50 : 0;

template <class T>
std::vector<T> WavesAs(const std::array<int, 3>& size, unsigned seed)
{
  std::vector<T> samples;
  for (const double value : Waves(size, seed))
  {
    const bool representable = std::is_floating_point_v<T> || std::isfinite(value);
    samples.push_back(static_cast<T>((representable ? value : 0) + WaveShift<T>));
  }
  return samples;
}

class OnEachBackend : public testing::TestWithParam<Backend>
{
protected:
  void SetUp() override
  {
    if (GetParam() == Backend::Cuda)
    {
      NeedGpu(GetCudaStatus().problem);
    }
    extractor.SetOptions({ GetParam() });
  }

  IsosurfaceExtractor extractor;
};

#define VOXELCUT_TEST_ON_EACH_BACKEND(Suite)                                                       \
  using Suite = OnEachBackend; /* NOLINT(bugprone-macro-parentheses) */                            \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Backend::Cpu, Backend::Cuda),                  \
    [](const auto& test) { return test.param == Backend::Cpu ? "CPU" : "CUDA"; })

}
