// What a histogram says about a volume.
#pragma once

#include "Core/Threads.h"
#include "Core/Volume.h"

#include <optional>
#include <random>
#include <vector>

namespace voxelcut
{

constexpr std::size_t SamplesForAHistogram = 100000;

/// Positions from all over an array, the same for one seed: all, or `count` to twice as many.
std::vector<std::size_t> SamplePositions(
  std::size_t total, std::size_t count, std::uint64_t seed = std::mt19937_64::default_seed);

/// The least and the greatest value that a file declares to be no part of its picture.
using Padding = std::optional<std::array<double, 2>>;

std::vector<double> FiniteAndSorted(std::vector<double> values, const Threads& threads);

/// Drops from sorted values the filler that a CT has outside its field of view: one value, well
/// below that of air, that has few others so low beside it.
void DropFillerBelowAir(std::vector<double>& sorted);

/// Sorted, and without those that are padding, filler or not finite.
std::vector<double> MeasuredSamples(std::vector<double> samples, const Padding& padding = {});

/// Midway between the means of Otsu's two classes of sorted samples, and rounded to about so many
/// digits of the gap between those. There is none if they are all equal.
std::optional<double> OtsuThreshold(const std::vector<double>& samples, int digits);

/// That of the measured samples, as a short number.
std::optional<double> SuggestIsovalue(std::vector<double> samples, const Padding& padding = {});

/// The greys that a viewer first shows as black and as white, from the measured samples. For a CT
/// of a patient that is soft tissue.
std::array<double, 2> FirstWindow(const std::vector<double>& sorted, bool isPatient);

/// From some visible samples of a volume in main memory, and its finite extremes. For a label map,
/// it takes in every label.
std::optional<double> SuggestIsovalue(const Volume& volume);

}
