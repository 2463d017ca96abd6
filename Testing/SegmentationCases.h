// Real scans with reference masks, and the boxes and seeds that a user would give.
#pragma once

#include "vtkGPUGrabCut.h"

#include <vtkImageData.h>

#include <array>
#include <filesystem>
#include <vector>

using Box = std::array<int, 6>;
using Labels = std::vector<std::uint8_t>;

struct SegmentationCase
{
  std::string Name;
  vtkSmartPointer<vtkImageData> Image;
  Labels Truth;

  /// The truth's bounds, with each face moved out by its share of the length, within the image.
  Box BoxWithMargins(const std::array<double, 6>& margins) const;
  Box BoxWithMargin(double m) const { return this->BoxWithMargins({ m, m, m, m, m, m }); }
  /// Each margin from 0 to 30%.
  Box HandDrawnBox(unsigned seed) const;

  /// Sets the filter's input and box, removes its seeds, and updates it.
  Labels Segment(vtkGPUGrabCut* filter, const Box& box) const;

  /// Adds a seed, of twice the finest spacing, at the deepest voxel of the largest error. Updates.
  Labels Correct(vtkGPUGrabCut* filter) const;

  double Dice(const Labels& mask) const;
};

/// None if the folder is missing.
std::vector<SegmentationCase> LoadSegmentationCases(const std::filesystem::path& data);

/// Of the filter's last update.
Labels MaskOf(vtkGPUGrabCut* filter);

/// The 33 structures that the network's settings are chosen on, or none if they are missing.
std::vector<SegmentationCase> LoadValidationCases(const std::filesystem::path& data);
