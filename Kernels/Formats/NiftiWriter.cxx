#include "Formats/Nifti.h"
#include "Formats/NiftiFields.h"

#include <cmath>

namespace voxelcut
{
namespace
{

using namespace nifti;

/// b, c and d of a rotation, by its largest part for the sake of precision.
std::array<double, 3> Quaternion(const Affine& r)
{
  // Four times the products of the parts.
  const double products[4][4] = { { 1 + r[0][0] + r[1][1] + r[2][2], r[2][1] - r[1][2],
                                    r[0][2] - r[2][0], r[1][0] - r[0][1] },
    { r[2][1] - r[1][2], 1 + r[0][0] - r[1][1] - r[2][2], r[0][1] + r[1][0], r[0][2] + r[2][0] },
    { r[0][2] - r[2][0], r[0][1] + r[1][0], 1 - r[0][0] + r[1][1] - r[2][2], r[1][2] + r[2][1] },
    { r[1][0] - r[0][1], r[0][2] + r[2][0], r[1][2] + r[2][1], 1 - r[0][0] - r[1][1] + r[2][2] } };
  int best = 0;
  for (int i = 1; i < 4; ++i)
  {
    best = products[i][i] > products[best][best] ? i : best;
  }
  const double* row = products[best];
  const double scale = (row[0] < 0 ? -0.5 : 0.5) / std::sqrt(row[best]);
  return { scale * row[1], scale * row[2], scale * row[3] };
}

}

std::string MakeNiftiHeader(const ScanLayout& layout)
{
  const auto [x, y, z] = layout.size;
  if (std::max({ x, y, z, layout.components }) > INT16_MAX)
  {
    throw InvalidInput(Message(
      "NIfTI-1 holds 32767 samples along an axis, not ", SizeText(layout.size), ". Write NRRD."));
  }
  const Offsets& at = Version1;
  std::string bytes(at.bytes + 4, '\0');
  const auto put = [&](auto zero, std::size_t offset, std::initializer_list<double> values)
  {
    for (const double value : values)
    {
      const auto field = static_cast<decltype(zero)>(value);
      std::memcpy(&bytes[offset], &field, sizeof(field));
      offset += sizeof(field);
    }
  };
  const WorldMap map = MakeWorldMap(layout.geometry);
  const Vector3 first = map.Position(map.firstIndex);
  const double origin[3] = { -first.x, -first.y, first.z };
  const std::array<double, 3> steps = VoxelSteps(layout.geometry);
  const double handedness = map.mirrored ? -1 : 1;
  Affine rotation{};
  bool sheared = false;
  for (std::size_t row = 0; row < 3; ++row)
  {
    const Vector3& lps = map.toWorld.rows[row];
    const Vector3 ras = { Flips[row] * lps.x, Flips[row] * lps.y, Flips[row] * lps.z };
    put(0.F, at.sform + 16 * row, { ras.x, ras.y, ras.z, origin[row] });
    rotation[row] = { ras.x / steps[0], ras.y / steps[1], handedness * ras.z / steps[2], 0 };
  }
  for (std::size_t a = 0; a < 3; ++a)
  {
    const auto product = [&](std::size_t row)
    { return rotation[row][a] * rotation[row][(a + 1) % 3]; };
    sheared = sheared || std::abs(product(0) + product(1) + product(2)) > 1e-4;
  }
  const auto [b, c, d] = Quaternion(rotation);
  const auto real = [](auto count) { return static_cast<double>(count); };
  const std::int16_t word = 0;
  put(0, 0, { real(at.bytes) });
  put(word, at.dim,
    { layout.components > 1 ? 5. : 3., real(x), real(y), real(z), 1, real(layout.components), 1,
      1 });
  put(word, at.datatype,
    { real(Datatypes[static_cast<int>(layout.type)]), real(8 * SizeOf(layout.type)) });
  put(0.F, at.pixdim, { handedness, steps[0], steps[1], steps[2], 1, 1, 1, 1 });
  put(0.F, at.dataOffset, { real(bytes.size()), 1, 0 });
  put('\0', at.units, { 2 });
  // A qform cannot hold a shear.
  put(word, at.formCodes, { sheared ? 0. : 1., 1 });
  put(0.F, at.quaternion, { b, c, d, origin[0], origin[1], origin[2] });
  return bytes.replace(at.magic, 3, "n+1");
}

}
