#include "GrabCutBenchmark.h"

#include "SegmentationCases.h"

#include <vtkDataArray.h>
#include <vtkNew.h>
#include <vtkPointData.h>

#include <cmath>
#include <numeric>

namespace
{

/// `inside` gets a voxel's value, and its radius in the ellipsoid inscribed in the box.
template <class Inside>
Labels Paint(const SegmentationCase& scan, const Box& box, const Inside& inside)
{
  const int* size = scan.Image->GetDimensions();
  vtkDataArray* samples = scan.Image->GetPointData()->GetScalars();
  const auto place = [&](std::size_t low, int i)
  { return (2.0 * i - box[low] - box[low + 1]) / (box[low + 1] - box[low] + 1); };
  Labels mask(scan.Truth.size());
  for (int z = box[4]; z <= box[5]; ++z)
  {
    for (int y = box[2]; y <= box[3]; ++y)
    {
      for (int x = box[0]; x <= box[1]; ++x)
      {
        const int i = (z * size[1] + y) * size[0] + x;
        mask[i] = inside(samples->GetTuple1(i), std::hypot(place(0, x), place(2, y), place(4, z)));
      }
    }
  }
  return mask;
}

/// Whichever side of Otsu's threshold scores better.
double OtsuDice(const SegmentationCase& scan, const Box& box)
{
  std::vector<double> values;
  Paint(scan, box, [&](double value, double) { return values.emplace_back(value) > 0; });
  std::sort(values.begin(), values.end());
  const double total = std::accumulate(values.begin(), values.end(), 0.0);
  double sum = 0;
  double best = 0;
  double threshold = 0;
  for (std::size_t i = 1; i < values.size(); ++i)
  {
    sum += values[i - 1];
    const auto below = static_cast<double>(i);
    const auto above = static_cast<double>(values.size() - i);
    const double separation = below * above * std::pow((total - sum) / above - sum / below, 2);
    threshold = separation > best ? values[i] : threshold;
    best = std::max(best, separation);
  }
  return std::max(
    scan.Dice(Paint(scan, box, [&](double value, double) { return value >= threshold; })),
    scan.Dice(Paint(scan, box, [&](double value, double) { return value < threshold; })));
}

std::vector<double> ScoresOf(const SegmentationCase& scan, int backend)
{
  vtkNew<vtkGPUGrabCut> filter;
  filter->SetBackend(backend);
  filter->ComputeSurfaceOff();
  const auto dice = [&](const Box& box) { return scan.Dice(scan.Segment(filter, box)); };
  const Box box = scan.BoxWithMargin(0.1);
  std::vector<double> scores = { dice(scan.BoxWithMargin(0.05)), 0, dice(scan.BoxWithMargin(0.2)),
    0, 0 };
  constexpr unsigned Hands = 10;
  for (unsigned seed = 0; seed < Hands; ++seed)
  {
    scores[3] += dice(scan.HandDrawnBox(seed)) / Hands;
  }
  scores[1] = dice(box);
  for (int seed = 0; seed < 5; ++seed)
  {
    scores[4] = scan.Dice(scan.Correct(filter));
  }
  filter->SetModelToClassic();
  vtkObject::GlobalWarningDisplayOff(); // Classic often finds nothing.
  scores.push_back(dice(box));
  vtkObject::GlobalWarningDisplayOn();
  scores.push_back(OtsuDice(scan, box));
  scores.push_back(scan.Dice(Paint(scan, box, [](double, double radius) { return radius <= 1; })));
  return scores;
}

nlohmann::ordered_json Table(const std::vector<SegmentationCase>& cases, int backend)
{
  const std::vector<std::string> columns = { "Guided 5%", "Guided 10%", "Guided 20%", "by hand",
    "5 seeds", "Classic", "Otsu", "ellipsoid" };
  std::printf("\n%-23s", "Dice");
  for (const std::string& column : columns)
  {
    std::printf("%11s", column.c_str());
  }
  nlohmann::ordered_json rows;
  std::vector<double> means(columns.size());
  for (std::size_t row = 0; row <= cases.size(); ++row)
  {
    const std::string name = row < cases.size() ? cases[row].Name : "mean";
    const std::vector<double> scores = row < cases.size() ? ScoresOf(cases[row], backend) : means;
    std::printf("\n%-23s", name.c_str());
    for (std::size_t i = 0; i < scores.size(); ++i)
    {
      std::printf("%11.3f", scores[i]);
      rows[name][columns[i]] = scores[i];
      means[i] += scores[i] / static_cast<double>(cases.size());
    }
  }
  std::printf("\n");
  return rows;
}

}

nlohmann::ordered_json RunQualityReport(
  const std::filesystem::path& data, const BenchmarkSettings& settings)
{
  nlohmann::ordered_json tables;
  for (const auto& [name, cases] : { std::pair("segmentation", LoadSegmentationCases(data)),
         { "validation", LoadValidationCases(data) } })
  {
    if (cases.empty())
    {
      throw std::runtime_error(
        "The sample scans are not in " + data.string() + ". Set VOXELCUT_DATA.");
    }
    tables[name] = Table(cases, settings.Backends.at(0));
  }
  return tables;
}
