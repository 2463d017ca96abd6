#include "Formats/TiffDescription.h"

#include "Formats/DescriptionValues.h"
#include "Formats/Text.h"

#include <cmath>

namespace voxelcut
{
namespace
{

/// Appends an axis that is slower than those so far.
void AddAxis(TiffDescription& description, char letter, int count)
{
  const double pages = description.Pages();
  TiffDescription::Axis& axis = letter == 'c' ? description.channels
    : letter == 't'                           ? description.frames
                                              : description.slices;
  axis = { count, static_cast<std::size_t>(std::min(pages, 0x1p60)) };
  description.hasAxes = true;
}

/// Millimetres per unit, or 0 for none.
double Unit(const std::string& unit, TiffDescription& description)
{
  const std::optional<double> millimetres = MillimetresPer(unit);
  const std::string note = Message("The unit \"", Excerpt(unit), "\" is not known as a length.");
  if (!millimetres && !unit.empty() && !IsOneOf(unit, "pixel pixels px") &&
    description.notes.empty())
  {
    description.notes.emplace_back(note);
  }
  return millimetres.value_or(0);
}

/// A unit in the description is that of the resolution tags too.
void ReadUnits(const DescriptionValues& values, const std::array<double, 2>& resolution,
  TiffDescription& description)
{
  const auto unit = [&](const char* name)
  { return Unit(values.Text(values.Text(name).empty() ? "unit" : name), description); };
  if (unit("unit") > 0)
  {
    description.spacing = { unit("unit") / resolution[0], unit("yunit") / resolution[1],
      unit("zunit") * std::abs(values.Real("spacing", 0)) };
  }
}

void ReadImageJ(const DescriptionValues& values, const std::array<double, 2>& resolution,
  TiffDescription& description)
{
  description.fromImageJ = description.mayLackDirectories = true;
  const int images = values.Count("images");
  const int channels = values.Count("channels");
  const int frames = values.Count("frames");
  const int slices = values.Text("slices").empty() ? std::max(1, images / channels / frames)
                                                   : values.Count("slices");
  if (!values.Text("images").empty() && static_cast<double>(channels) * slices * frames != images)
  {
    values.Reject("images", "the product of its channels, slices and frames");
  }
  if (!values.Text("images").empty())
  {
    AddAxis(description, 'c', channels);
    AddAxis(description, 'z', slices);
    AddAxis(description, 't', frames);
  }
  description.frameInterval = values.Real("finterval", 1);
  ReadUnits(values, resolution, description);
  if (values.Text("cf") == "0" && values.Real("c0", 0) == -32768 && values.Real("c1", 0) == 1)
  {
    description.intercept = -32768;
  }
  else if (!values.Text("cf").empty())
  {
    description.notes.emplace_back(
      "ImageJ's calibration of grey values is not applied: the samples are the stored numbers.");
  }
}

void ReadOme(const DescriptionValues& values, int samples, TiffDescription& description)
{
  const std::string order = values.Text("dimensionorder");
  const std::string usual = "xyczt";
  if (!std::is_permutation(order.begin(), order.end(), usual.begin(), usual.end()) ||
    order.rfind("xy", 0) != 0)
  {
    values.Reject("dimensionorder", "an order such as XYCZT");
  }
  for (const char letter : order.substr(2))
  {
    const int count = values.Count(std::string("size") + letter);
    AddAxis(description, letter, letter == 'c' ? std::max(1, count / samples) : count);
  }
  description.frameInterval = values.Real("timeincrement", 1);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const std::string name = std::string("physicalsize") + "xyz"[axis];
    const std::string unit = values.Text(name + "unit");
    if (!values.Text(name).empty())
    {
      description.spacing[axis] =
        values.Real(name, 0) * Unit(unit.empty() ? "um" : unit, description);
    }
  }
}

/// tifffile gives the shape of the array, slowest axis first, and may name the axes.
void ReadShape(const DescriptionValues& values, const TiffPage& page, TiffDescription& description)
{
  description.mayLackDirectories = values.Text("truncated").rfind("true", 0) == 0;
  std::vector<int> shape;
  std::istringstream items(values.Text("shape"));
  for (std::string item; std::getline(items, item, ',');)
  {
    shape.push_back(values.Count("shape", Trimmed(item)));
  }
  std::string letters = values.Text("axes");
  letters = letters.size() == shape.size() ? letters : std::string(shape.size(), 'q');
  for (std::size_t inPage = 1; !shape.empty() && inPage < page.Bytes() / SizeOf(page.type);)
  {
    inPage *= shape.back();
    shape.pop_back();
  }
  std::string taken;
  for (std::size_t i = shape.size(); i-- > 0;)
  {
    if (shape[i] == 1)
    {
      continue;
    }
    char letter = letters[i];
    if (std::strchr("czt", letter) == nullptr)
    {
      const std::size_t free = std::string("ztc").find_first_not_of(taken + letters);
      letter = free == std::string::npos ? 'z' : "ztc"[free];
    }
    if (taken.find(letter) != std::string::npos)
    {
      values.Reject("shape", "a volume with channels and frames at the most");
    }
    taken += letter;
    AddAxis(description, letter, shape[i]);
  }
  if (taken.size() > 1 && letters.find_first_of("ct") >= shape.size())
  {
    description.notes.emplace_back("The file does not name its axes, so the one before the slices "
                                   "is taken for time. To change that, save it with their names.");
  }
}

}

TiffDescription DescribeTiff(const TiffFile& file, const std::string& path)
{
  TiffDescription description;
  const double across = file.Tag<float>(TIFFTAG_XRESOLUTION);
  const std::array<double, 2> resolution = { across,
    file.Tag<float>(TIFFTAG_YRESOLUTION, static_cast<float>(across)) };
  const int unit = file.Tag<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT);
  const double millimetres = unit == RESUNIT_CENTIMETER ? 10 : unit == RESUNIT_INCH ? 25.4 : 0;
  // Programs that know no resolution write 72, 96 or 1 dpi.
  const double dpi = across * 25.4 / millimetres;
  if (std::abs(dpi - 72) > 0.05 && std::abs(dpi - 96) > 0.05 &&
    !(unit == RESUNIT_INCH && across == 1))
  {
    description.spacing = { millimetres / resolution[0], millimetres / resolution[1], 0 };
  }

  const DescriptionValues values(file.Tag<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""), path);
  using Writer = DescriptionValues::Writer;
  if (values.WrittenBy() == Writer::Ome)
  {
    ReadOme(values, file.Page().samples, description);
  }
  else if (values.WrittenBy() == Writer::ImageJ)
  {
    ReadImageJ(values, resolution, description);
  }
  else if (values.WrittenBy() == Writer::Tifffile)
  {
    ReadShape(values, file.Page(), description);
    ReadUnits(values, resolution, description);
  }
  for (double& step : description.spacing)
  {
    step = std::isnormal(step) && step > 0 ? step : 0;
  }
  if (file.Tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_PALETTE &&
    !description.fromImageJ)
  {
    description.notes.emplace_back("The samples are indices into a palette, which is not applied.");
  }
  if (file.Tag<std::uint16_t>(TIFFTAG_ORIENTATION) != ORIENTATION_TOPLEFT)
  {
    description.notes.emplace_back("The Orientation tag is not applied: the first row is y = 0.");
  }
  return description;
}

}
