#include "Segmentation/Energy.h"

#include <cmath>
#include <numeric>

namespace voxelcut
{
namespace
{

/// Over the pairs around the points of a lattice, which is enough.
double MeanSquare(const CodedImage& image, const Links& links, bool robust, const Threads& threads)
{
  constexpr int PerAxis = 32;
  const Index3& size = links.box.size;
  const std::vector<Code> own = image.CodesAt(Lattice(size, PerAxis));
  std::array<std::vector<Code>, 6> neighbours;
  double pairs = 0;
  for (int direction = 0; direction < 6; ++direction)
  {
    const int axis = direction / 2;
    Index3 shift{};
    shift[axis] = direction % 2 == 0 ? 1 : -1;
    neighbours[direction] = image.CodesAt(Lattice(size, PerAxis, shift));
    // A point on that face is its own neighbour, which adds nothing.
    const std::vector<int> positions = EvenPositions(size[axis], PerAxis);
    const std::size_t onFace = positions.front() == 0 ? own.size() / positions.size() : 0;
    pairs += static_cast<double>(own.size() - onFace);
  }
  std::array<double, 6> sums{};
  threads.ForEach(sums.size(), 1,
    [&](std::size_t direction)
    {
      sums[direction] = std::inner_product(own.begin(), own.end(), neighbours[direction].begin(),
        0.0, std::plus<>(),
        [&](Code a, Code b)
        {
          const float square = links.SquaredDistance(a, b);
          return std::isnan(square) ? 0 : robust ? std::sqrt(square) : square;
        });
    });
  const double mean = std::accumulate(sums.begin(), sums.end(), 0.0) / std::max(pairs, 1.0);
  return std::max(std::pow(mean, robust ? 2 : 1), 1e-12);
}

}

Energy::Energy(const CodedImage& image, const Smoothness& smoothness, const Threads& threads,
  const Progress& progress)
  : links_{ image.Box(), image.Colours().features.data(), image.Colours().Missing(),
    image.Colours().dimensions == 1 ? image.Colours().step : 0, 0, likeness_.data(), {} }
  , engine_(image.Engine())
{
  const CodedBox& box = image.Box();
  constexpr double LargestExponent = 10;
  links_.scale = static_cast<float>(
    Links::Steps / LargestExponent / (2 * MeanSquare(image, links_, smoothness.robust, threads)));
  for (int i = 0; i <= Links::Steps; ++i)
  {
    likeness_[i] = static_cast<float>(std::exp(-LargestExponent * i / Links::Steps));
  }
  const double finest = box.FinestStep();
  for (int axis = 0; axis < 3; ++axis)
  {
    // A link stands for a face of a voxel, whose area falls as its axis' spacing grows.
    links_.weights[axis] =
      UnitsPerNat * smoothness.nats * static_cast<float>(std::min(finest / box.spacing[axis], 1.0));
  }
  engine_.SetLinks(links_, progress);
}

double Energy::Minimise(const Terminals& terminals, const Progress& progress)
{
  return static_cast<double>(engine_.Solve(terminals, progress)) / UnitsPerNat;
}

ClassHistograms Energy::Count(const Mask& mask, ClassHistograms* border) const
{
  const std::size_t codes = links_.missing + 1U;
  const Histogram all = engine_.Count(links_.box, codes, mask, border != nullptr);
  const auto classesFrom = [&](int first)
  {
    ClassHistograms classes;
    const double* background = &all[first * codes];
    classes.background.assign(background, background + codes);
    classes.object.assign(background + codes, background + 2 * codes);
    return classes;
  };
  if (border != nullptr)
  {
    *border = classesFrom(2);
  }
  return classesFrom(0);
}

}
