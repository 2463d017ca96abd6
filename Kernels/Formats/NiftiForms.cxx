#include "Formats/NiftiForms.h"

#include <cmath>

namespace voxelcut
{
namespace
{

using Affine = NiftiForms::Affine;

/// Between NIfTI's RAS and our LPS, either way.
constexpr double Flips[] = { -1, -1, 1 };

Vector3 Column(const Affine& affine, std::size_t i)
{
  return { affine[0][i], affine[1][i], affine[2][i] };
}

double Length(const Vector3& v)
{
  return std::hypot(v.x, v.y, v.z);
}

double Determinant(const Affine& affine)
{
  return Dot(Cross(Column(affine, 0), Column(affine, 1)), Column(affine, 2));
}

Affine FromColumns(const std::array<Vector3, 4>& c)
{
  return { { { c[0].x, c[1].x, c[2].x, c[3].x }, { c[0].y, c[1].y, c[2].y, c[3].y },
    { c[0].z, c[1].z, c[2].z, c[3].z } } };
}

double UnitOf(const NiftiForms& forms)
{
  return forms.unitCode == 1 ? 1e3 : forms.unitCode == 3 ? 1e-3 : 1;
}

double StepOf(const NiftiForms& forms, std::size_t axis)
{
  const double step = std::abs(forms.pixdim[axis + 1]);
  return step > 0 ? step : 1;
}

bool HasSform(const NiftiForms& forms)
{
  return forms.sformCode > 0 && std::isnormal(Determinant(forms.sform));
}

Affine Qform(const NiftiForms& forms)
{
  const auto& q = forms.quaternion;
  const double square = q[0] * q[0] + q[1] * q[1] + q[2] * q[2];
  // Rounding leaves half a turn slightly off unit length.
  const bool halfTurn = 1 - square < 1e-7;
  const double a = halfTurn ? 0 : std::sqrt(1 - square);
  const double scale = halfTurn ? 1 / std::sqrt(square) : 1;
  const double v[3] = { scale * q[0], scale * q[1], scale * q[2] };
  Affine affine{};
  for (std::size_t row = 0; row < 3; ++row)
  {
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const double rotation = 2 * v[row] * v[axis] +
        (row == axis ? 2 * a * a - 1
                     : 2 * a * v[3 - row - axis] * (axis == (row + 1) % 3 ? -1 : 1));
      const bool mirrored = axis == 2 && forms.pixdim[0] < 0;
      affine[row][axis] = rotation * StepOf(forms, axis) * (mirrored ? -1 : 1);
    }
    affine[row][3] = q[3 + row];
  }
  return affine;
}

Affine WithoutForms(const NiftiForms& forms)
{
  // For each of Analyze's orientations, where its axes run: 1 is right, 2 forward and 3 up.
  constexpr int Towards[][3] = { { 1, 2, 3 }, { -1, 2, 3 }, { -1, 3, 2 }, { 2, 3, -1 },
    { -1, -2, 3 }, { -1, -3, 2 }, { 2, -3, -1 } };
  Affine affine{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const int towards = Towards[forms.analyzeOrientation + 1][axis];
    affine[std::abs(towards) - 1][axis] = std::copysign(StepOf(forms, axis), towards);
  }
  return affine;
}

Affine Taken(const NiftiForms& forms)
{
  return HasSform(forms) ? forms.sform : forms.qformCode > 0 ? Qform(forms) : WithoutForms(forms);
}

std::vector<Note> Doubts(const NiftiForms& forms)
{
  std::vector<Note> notes;
  if (forms.sformCode > 0 && !HasSform(forms))
  {
    notes.emplace_back("The scan's sform is empty, so it is not taken.");
  }
  if (forms.analyzeOrientation >= 0)
  {
    notes.emplace_back("An Analyze file does not say reliably which side is left. Its axes are "
                       "taken as that format defines them. Check the scan for a mirror image.");
  }
  else if (!HasSform(forms) && forms.qformCode <= 0)
  {
    notes.emplace_back("The scan has neither an sform nor a qform, so its axes are taken to "
                       "run right, forward and up from 0. To change that, save it with one.");
  }
  if (!HasSform(forms))
  {
    return notes;
  }
  const auto step = [&](std::size_t axis) { return Length(Column(forms.sform, axis)); };
  const auto differs = [&](std::size_t axis)
  { return forms.pixdim[axis + 1] != 0 && std::abs(StepOf(forms, axis) / step(axis) - 1) > 0.01; };
  if (differs(0) || differs(1) || differs(2))
  {
    notes.emplace_back(Message("The header gives the voxel as ", StepOf(forms, 0), " x ",
                         StepOf(forms, 1), " x ", StepOf(forms, 2), " in pixdim, and as ", step(0),
                         " x ", step(1), " x ", step(2), " in the sform. The sform is taken."),
      std::vector<Remedy>{ { "to change that, ", Setting::Spacing } });
  }
  if (forms.qformCode > 0 && Determinant(Qform(forms)) * Determinant(forms.sform) < 0)
  {
    notes.emplace_back("The scan's qform and sform are mirror images of each other. The sform is "
                       "taken. Check which side is left.");
  }
  return notes;
}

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

/// A qform cannot hold a shear, so its third axis is square to the others. Returns whether it fits.
bool SetQform(const Affine& affine, NiftiForms& forms)
{
  std::array<Vector3, 4> axes{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    forms.pixdim[axis + 1] = Length(Column(affine, axis));
    axes[axis] = Column(affine, axis) * (1 / forms.pixdim[axis + 1]);
  }
  const bool fits = std::max({ std::abs(Dot(axes[0], axes[1])), std::abs(Dot(axes[1], axes[2])),
                      std::abs(Dot(axes[2], axes[0])) }) <= 1e-4;
  axes[2] = Cross(axes[0], axes[1]);
  const auto [b, c, d] = Quaternion(FromColumns(axes));
  forms.pixdim[0] = Determinant(affine) < 0 ? -1 : 1;
  forms.quaternion = { b, c, d, affine[0][3], affine[1][3], affine[2][3] };
  return fits;
}

Affine AffineOf(const Geometry& geometry, double unit)
{
  const WorldMap map = MakeWorldMap(geometry);
  const Vector3 first = map.Position(map.firstIndex);
  const double origin[3] = { first.x, first.y, first.z };
  Affine affine{};
  for (std::size_t row = 0; row < 3; ++row)
  {
    const Vector3 steps = map.toWorld.rows[row] * (Flips[row] / unit);
    affine[row] = { steps.x, steps.y, steps.z, Flips[row] * origin[row] / unit };
  }
  return affine;
}

/// What `form` says of a grid that lies at `wanted` where the scan's own lies at `taken`.
Affine Moved(const Affine& form, const Affine& taken, const Affine& wanted)
{
  std::array<Vector3, 4> columns = { Vector3{}, {}, {}, Column(form, 3) };
  for (std::size_t i = 0; i < 4; ++i)
  {
    const Vector3 step = Column(wanted, i) - Column(taken, 3) * (i == 3 ? 1 : 0);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const Vector3 normal = Cross(Column(taken, (axis + 1) % 3), Column(taken, (axis + 2) % 3));
      columns[i] = columns[i] + Column(form, axis) * (Dot(normal, step) / Determinant(taken));
    }
  }
  return FromColumns(columns);
}

bool AreAlike(const Affine& a, const Affine& b)
{
  const auto isAlike = [&](std::size_t i)
  { return Length(Column(a, i) - Column(b, i)) <= 1e-9 * Length(Column(a, i)); };
  return isAlike(0) && isAlike(1) && isAlike(2) && isAlike(3);
}

}

void ApplyForms(const NiftiForms& forms, ScanLayout& layout)
{
  const Affine affine = Taken(forms);
  const double unit = UnitOf(forms);
  const auto column = [&](std::size_t i) -> std::array<double, 3>
  {
    const auto entry = [&](std::size_t row) { return Flips[row] * unit * affine[row][i] + 0.0; };
    return { entry(0), entry(1), entry(2) };
  };
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    SetAxis(layout.geometry, axis, column(axis));
    layout.hasSpacing[axis] = HasSform(forms) || std::abs(forms.pixdim[axis + 1]) > 0;
  }
  layout.geometry.origin = column(3);
  layout.isPatient = HasSform(forms) || forms.qformCode > 0 || forms.analyzeOrientation >= 0;
  layout.provenance = { Provenance::Format::Nifti, unit, forms };
  layout.notes = Doubts(forms);
}

void PutOriginAt(const Index3& voxel, NiftiForms& forms)
{
  constexpr int Aligned = 2;
  forms.sform = WithoutForms(forms);
  forms.sformCode = Aligned;
  for (auto& row : forms.sform)
  {
    row[3] = -(row[0] * voxel[0] + row[1] * voxel[1] + row[2] * voxel[2]);
  }
}

NiftiForms FormsFor(const ScanLayout& layout)
{
  const auto& [format, unit, original, hasUnit] = layout.provenance;
  const bool wasNifti = format == Provenance::Format::Nifti;
  NiftiForms forms;
  forms.unitCode = wasNifti ? original.unitCode : unit == 1e-3 ? 3 : unit == 1e3 ? 1 : 2;
  forms.sform = AffineOf(layout.geometry, UnitOf(forms));
  if (wasNifti && AreAlike(forms.sform, Taken(original)))
  {
    return original;
  }
  const bool hadBoth = wasNifti && HasSform(original) && original.qformCode > 0;
  const bool hadAny = wasNifti && (HasSform(original) || original.qformCode > 0);
  const bool fits =
    SetQform(hadBoth ? Moved(Qform(original), original.sform, forms.sform) : forms.sform, forms);
  // ITK refuses a sheared sform alone. It reads a tilted DICOM series as the qform has it.
  forms.qformCode = !fits && format != Provenance::Format::Dicom ? 0
    : hadAny                                                     ? original.qformCode
                                                                 : 1;
  forms.sformCode = wasNifti && HasSform(original) ? original.sformCode : hadAny && fits ? 0 : 1;
  const double finest = std::min({ forms.pixdim[1], forms.pixdim[2], forms.pixdim[3] });
  const bool needsDoubles = Length(Column(forms.sform, 3)) * 0x1p-24 > finest / 10;
  forms.wide = (wasNifti && original.wide) || needsDoubles;
  return forms;
}

}
