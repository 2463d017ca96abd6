#include "Formats/NrrdAxes.h"

#include "Formats/NrrdFields.h"

namespace voxelcut
{
namespace
{

enum class Role
{
  Space,
  Time,
  Components
};

/// What the header's fields say of one axis. Each is empty if it is not given.
struct Axis
{
  std::string kind, direction, spacing, label;
};

std::vector<Axis> Describe(const HeaderFields& fields, std::size_t count)
{
  std::vector<Axis> axes(count);
  for (const auto& [name, member] :
    { std::pair{ "kinds", &Axis::kind }, { "space directions", &Axis::direction },
      { "spacings", &Axis::spacing }, { "labels", &Axis::label } })
  {
    // Labels are only a hint, so they need not be well formed.
    const bool isUsable =
      fields.Has(name) && (member != &Axis::label || fields.Items(name).size() == count);
    for (std::size_t i = 0; isUsable && i < count; ++i)
    {
      axes[i].*member = fields.Items(name, count)[i];
    }
  }
  if (std::all_of(axes.begin(), axes.end(), [](const Axis& a) { return a.direction == "none"; }))
  {
    std::for_each(axes.begin(), axes.end(), [](Axis& axis) { axis.direction.clear(); });
  }
  return axes;
}

/// Of an axis that runs along a space's fourth coordinate, or 0.
double StepInTime(const HeaderFields& fields, const Axis& axis)
{
  if (SpaceDimension(fields) != 4 || axis.direction.empty() || axis.direction == "none")
  {
    return 0;
  }
  const std::vector<double> step = fields.Vector("space directions", axis.direction);
  return step.size() == 4 && step[0] == 0 && step[1] == 0 && step[2] == 0 ? step[3] : 0;
}

Role RoleOf(const HeaderFields& fields, const Axis& axis, std::size_t dimension)
{
  const bool isSequence = fields.Has(SequenceMark) ||
    EndsWithOneOf(fields.Path(), ".seq.nrrd .seq.nhdr") || IsOneOf(axis.label, "time frame t");
  const bool isPlain = axis.kind.empty() || IsOneOf(axis.kind, "domain space none ???");
  const bool isInSpace = axis.direction.empty()
    ? isPlain && !(dimension > 3 && axis.spacing == "nan")
    : axis.direction != "none";
  if (axis.kind == "time" || StepInTime(fields, axis) != 0 ||
    (isSequence && !isInSpace && (isPlain || axis.kind == "list")))
  {
    return Role::Time;
  }
  return isInSpace ? Role::Space : Role::Components;
}

/// For four axes that all claim to run through space.
void GuessFourthAxis(const HeaderFields& fields, const std::vector<std::int64_t>& sizes,
  std::vector<Role>& roles, ArrayFile& header)
{
  const bool spaceHasTime = SpaceDimension(fields) == 4;
  const bool firstIsShort = !spaceHasTime && sizes[0] <= 4 && sizes[0] < sizes[1];
  roles[firstIsShort ? 0 : 3] = firstIsShort ? Role::Components : Role::Time;
  if (!spaceHasTime)
  {
    header.notes.emplace_back(Message("The header does not say which axis is not in space, so the ",
      firstIsShort ? "first is taken for components" : "last is taken for time",
      ". To change that, add a field such as \"kinds: vector domain domain domain\"."));
  }
}

std::vector<std::int64_t> ReadSizes(const HeaderFields& fields)
{
  const std::int64_t dimension = fields.Integer("dimension", fields.Text("dimension"));
  if (dimension < 2 || dimension > 5)
  {
    fields.Reject("dimension", "Give a volume, with components and time steps at the most.");
  }
  std::vector<std::int64_t> sizes;
  double values = 1;
  for (const std::string& item : fields.Items("sizes", dimension))
  {
    sizes.push_back(fields.Integer("sizes", item));
    values *= static_cast<double>(sizes.back());
    if (sizes.back() < 1 || sizes.back() > INT32_MAX || values > 0x1p50)
    {
      fields.Reject("sizes", "Give sizes from 1 to 2^31 - 1, and 2^50 values at the most.");
    }
  }
  return sizes;
}

}

std::size_t SpaceDimension(const HeaderFields& fields)
{
  const std::string given = fields.Has("space dimension") ? fields.Text("space dimension") : "";
  const std::string space = fields.Has("space") ? fields.Keyword("space") : "";
  return given == "2"                                                             ? 2
    : given == "4" || EndsWith(space, "time") || IsOneOf(space, "rast last lpst") ? 4
                                                                                  : 3;
}

NrrdAxes ReadNrrdAxes(const HeaderFields& fields, ArrayFile& header)
{
  NrrdAxes found = { ReadSizes(fields), {} };
  const std::size_t count = found.sizes.size();
  const std::vector<Axis> axes = Describe(fields, count);
  found.hasDirections = !axes[0].direction.empty();
  std::vector<Role> roles(count);
  std::transform(axes.begin(), axes.end(), roles.begin(),
    [&](const Axis& axis) { return RoleOf(fields, axis, count); });
  const auto countOf = [&](Role role) { return std::count(roles.begin(), roles.end(), role); };
  if (count == 4 && countOf(Role::Space) == 4 && !found.hasDirections)
  {
    GuessFourthAxis(fields, found.sizes, roles, header);
  }
  // Time that is not the slowest axis lies in the file as components do.
  header.componentsAreTimes = countOf(Role::Time) == 1 && roles.back() != Role::Time;
  if (countOf(Role::Space) < 1 || countOf(Role::Space) > 3 || countOf(Role::Time) > 1 ||
    countOf(Role::Components) > (header.componentsAreTimes ? 0 : 1))
  {
    fields.Reject("sizes",
      "It is not clear which axes hold components and time. Say so in a field such as \"kinds: "
      "vector domain domain domain time\", with time last.");
  }
  std::size_t values = 1;
  for (std::size_t i = 0; i < count; values *= found.sizes[i++])
  {
    const auto size = static_cast<int>(found.sizes[i]);
    if (roles[i] == Role::Space)
    {
      header.size[found.spatial.size()] = size;
      found.spatial.push_back(i);
    }
    else if (roles[i] == Role::Time && !header.componentsAreTimes)
    {
      header.timeSteps = size;
    }
    else
    {
      header.components = size;
      header.componentStep = values;
      header.mayBeColour = axes[i].kind != "list";
    }
    if (roles[i] == Role::Time && !ParseNumber(axes[i].spacing, header.timeInterval))
    {
      header.timeInterval = StepInTime(fields, axes[i]);
    }
  }
  return found;
}

}
