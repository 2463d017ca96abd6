// What a histogram says about a volume.
#pragma once

#include "Core/Volume.h"

#include <optional>
#include <vector>

namespace voxelcut
{

constexpr std::size_t SamplesForAHistogram = 100000;

/// Positions from all over an array, always the same ones: all, or `count` to twice as many.
std::vector<std::size_t> SamplePositions(std::size_t total, std::size_t count);

/// A short number midway between the means of Otsu's two classes. Samples that are not finite do
/// not count, and there is none if the others are all equal.
std::optional<double> SuggestIsovalue(std::vector<double> samples);

/// From some visible samples of a volume in main memory, and its finite extremes.
std::optional<double> SuggestIsovalue(const Volume& volume);

}
