#include "Regions/Measure/Shape.h"

#include "Core/Boxes.h"
#include "Regions/Phases.h"

#include <cmath>

namespace voxelcut::regions
{

Shape::Shape(const MeasureInput& input, const SpecimenRequest& request)
  : input_(input)
  , box_(AllOf(input.samples->size))
  , isChosen_(request.box || request.cylinder[2] != 0 || input.mask != nullptr)
{
  MakeWorldMap(input.geometry);
  const Index3 size = input.samples->size;
  for (const Slices* other : { input.mask, input.grey })
  {
    if (other != nullptr && other->size != size)
    {
      throw InvalidInput(
        Message("The ", other == input.mask ? "specimen's mask" : "grey scan", " has ",
          SizeText(other->size), " voxels, not ", SizeText(size), ". Give one on the same grid."));
    }
  }
  for (std::size_t axis = 0; axis < 3 && request.box; ++axis)
  {
    const double first = std::floor(input.geometry.firstIndex[axis]);
    box_.first[axis] = SaturatingCast<int>(std::max((*request.box)[2 * axis] - first, 0.0));
    box_.last[axis] =
      SaturatingCast<int>(std::clamp((*request.box)[2 * axis + 1] - first, -1.0, size[axis] - 1.0));
  }
  if (IsEmpty(box_))
  {
    throw InvalidInput(
      Message("The box holds no voxel of the scan, which has ", SizeText(size), "."),
      { { "give each axis's first and then its last index in ", Setting::SpecimenBox } });
  }
  if (request.cylinder != std::array<double, 3>{})
  {
    PlaceCylinder(request);
  }
  for (Slices** source : { &input_.samples, &input_.mask, &input_.grey })
  {
    if (*source != nullptr && box_.Size() != size)
    {
      *source = crops_.emplace_back(Cropped(**source, box_)).get();
    }
  }
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    input_.geometry.firstIndex[axis] += box_.first[axis];
  }
}

void Shape::PlaceCylinder(const SpecimenRequest& request)
{
  const auto [first, second, radius] = request.cylinder;
  CheckChoice("axis", request.cylinderAxis, 3);
  if (!(radius > 0) || !std::isfinite(first + second + radius))
  {
    throw InvalidInput(
      Message("The cylinder is at ", first, " ", second, " with the radius ", radius, "."),
      { { "give a centre and a radius over 0, in voxels, in ", Setting::Cylinder } });
  }
  const std::array<double, 3> steps = VoxelSteps(input_.geometry);
  const std::array<std::size_t, 2> across = OtherAxes(request.cylinderAxis);
  const double finer = std::min(steps[across[0]], steps[across[1]]);
  offCentre_[request.cylinderAxis].assign(box_.Size()[request.cylinderAxis], 0);
  for (int i = 0; i < 2; ++i)
  {
    const std::size_t axis = across[i];
    const double centre = request.cylinder[i] - std::floor(input_.geometry.firstIndex[axis]);
    for (int at = box_.first[axis], last = box_.last[axis]; at <= last; ++at)
    {
      if (const double square = std::pow((at - centre) * (steps[axis] / finer), 2);
          square <= radius * radius)
      {
        box_.first[axis] = offCentre_[axis].empty() ? at : box_.first[axis];
        box_.last[axis] = at;
        offCentre_[axis].push_back(square);
      }
    }
    if (offCentre_[axis].empty())
    {
      throw InvalidInput(Message("The cylinder holds no voxel of the scan, which has ",
                           SizeText(input_.samples->size), "."),
        { { "give its centre and its radius in voxels, in ", Setting::Cylinder } });
    }
  }
  radiusSquared_ = radius * radius;
}

std::size_t Shape::BytesPerSlice() const
{
  std::size_t bytes = 0;
  for (const Slices* source : { input_.samples, input_.mask, input_.grey })
  {
    bytes += source != nullptr ? source->bytesPerSlice : 0;
  }
  return bytes;
}

void Shape::ClearBeyond(float* field) const
{
  const Index3 size = box_.Size();
  Mask phases(VoxelCount({ size[0], size[1], 1 }));
  for (int z = 0; isChosen_ && z < size[2]; ++z, field += phases.size())
  {
    std::fill(phases.begin(), phases.end(), Pore);
    Confine(z, z, phases.data());
    std::transform(phases.begin(), phases.end(), field, field,
      [](std::uint8_t phase, float value) { return phase != Cut ? value : 0; });
  }
}

void Shape::Confine(int first, int last, std::uint8_t* phases) const
{
  const Threads threads;
  const Index3 size = { box_.Size()[0], box_.Size()[1], last + 1 - first };
  if (radiusSquared_ > 0)
  {
    ForRows(threads, size,
      [&](int y, int z)
      {
        std::uint8_t* row = phases + OffsetIn(size, 0, y, z);
        const double left = radiusSquared_ - offCentre_[1][y] - offCentre_[2][first + z];
        std::transform(row, row + size[0], offCentre_[0].begin(), row,
          [=](std::uint8_t phase, double square) { return square <= left ? phase : Cut; });
      });
  }
  if (input_.mask != nullptr)
  {
    const Volume mask = input_.mask->Read(first, last);
    DispatchScalarType(mask.type,
      [&](auto zero)
      {
        const auto* values = static_cast<const decltype(zero)*>(mask.data);
        threads.ForEach(mask.SampleCount(), 65536,
          [&](std::size_t i)
          {
            const bool isInside = std::abs(static_cast<double>(values[i * mask.stride])) > 0;
            phases[i] = isInside && !mask.IsBlanked(i) ? phases[i] : Cut;
          });
      });
  }
}

}
