#include "Formats/Tiff/TiffDescription.h"

#include "Formats/Text.h"

#include <cmath>
#include <utility>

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

/// The resolution tags: pixels for each unit, and that unit in millimetres, or 0 for none.
struct Resolution
{
  std::array<double, 2> pixels;
  double unit;
};

Resolution ReadResolution(const TiffFile& file)
{
  // The last two are tifffile's. Inches are the default.
  constexpr double Units[] = { 0, 0, 25.4, 10, 1, 1e-3 };
  const auto code = static_cast<std::size_t>(
    file.StoredShort(TIFFTAG_RESOLUTIONUNIT, file.Tag<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT)));
  return { file.Page().resolution, code < std::size(Units) ? Units[code] : 0 };
}

/// A unit in the description is that of the resolution tags too, unless those have a metric one.
void ReadUnits(
  const DescriptionValues& values, const Resolution& tags, TiffDescription& description)
{
  const auto unit = [&](const char* name)
  { return Unit(values.Text(values.Text(name).empty() ? "unit" : name), description); };
  description.statesSliceDistance = !values.Text("spacing").empty();
  if (unit("unit") == 0)
  {
    return;
  }
  const bool tagsWin =
    tags.unit != 0 && tags.unit != 25.4 && tags.unit != unit("unit") && tags.pixels[0] > 0;
  const auto step = [&](const char* name, std::size_t axis)
  { return (tagsWin ? tags.unit : unit(name)) / (tags.pixels[0] > 0 ? tags.pixels[axis] : 1); };
  description.unit = unit("unit");
  // For tifffile, some give the steps along all axes of the array.
  if (std::istringstream steps(values.Text("spacing"));
      !description.fromImageJ && steps.str().find(',') != std::string::npos)
  {
    for (std::size_t axis = 3; axis-- > 0;)
    {
      std::string item;
      if (!std::getline(steps, item, ',') ||
        !ParseNumber(Trimmed(item), description.spacing[axis]) || steps.eof() != (axis == 0))
      {
        values.Reject("spacing", "one number or three");
      }
      description.spacing[axis] *= description.unit;
    }
    return;
  }
  description.spacing = { step("unit", 0), step("yunit", 1),
    unit("zunit") * std::abs(values.Real("spacing", 0)) };
  // ImageJ itself reads centimetres beside "um" in this way.
  if (tagsWin && !(tags.unit == 10 && values.Text("unit") == "um"))
  {
    description.notes.emplace_back(Message("The resolution tags count pixels per ",
      UnitName(tags.unit), ", and the description has the unit \"", Excerpt(values.Text("unit")),
      "\". The tags' unit is taken for the pixels, and the description's for the slices."));
  }
  // ImageJ leaves out a distance of one unit.
  if (description.fromImageJ && !description.statesSliceDistance && description.slices.count > 1)
  {
    description.spacing[2] = unit("zunit");
    if (std::abs(description.spacing[2] / description.spacing[0] - 1) > 1e-4)
    {
      description.notes.emplace_back(
        Message("The scan does not give its slice distance, which to ImageJ means one unit: ",
          description.spacing[2], " mm."),
        std::vector<Remedy>{ { "to change that, ", Setting::Spacing } });
    }
  }
}

/// A program that has changed the voxel's size may have copied the line, so it must agree.
void ReadPlace(const DescriptionValues& values, TiffDescription& description)
{
  std::istringstream text(values.Text(PlaceKey));
  text.imbue(std::locale::classic());
  std::array<double, 12> rows{};
  std::for_each(rows.begin(), rows.end(), [&](double& entry) { text >> entry; });
  Geometry geometry;
  bool agrees = !text.fail();
  for (std::size_t axis = 0; agrees && axis < 3; ++axis)
  {
    SetAxis(geometry, axis, { rows[axis], rows[4 + axis], rows[8 + axis] });
    geometry.origin[axis] = rows[4 * axis + 3];
    agrees = std::abs(geometry.spacing[axis] / description.spacing[axis] - 1) < 1e-3;
  }
  description.place = agrees ? std::optional(geometry) : std::nullopt;
}

void ReadImageJ(const DescriptionValues& values, TiffDescription& description)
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
  if (!values.Text("images").empty() || static_cast<double>(channels) * slices * frames > 1)
  {
    AddAxis(description, 'c', channels);
    AddAxis(description, 'z', slices);
    AddAxis(description, 't', frames);
  }
  description.frameInterval = values.Real("finterval", 1);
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
      const double millimetres = Unit(unit.empty() ? "um" : unit, description);
      description.spacing[axis] = std::abs(values.Real(name, 0)) * millimetres;
      description.unit = axis == 0 && millimetres > 0 ? millimetres : description.unit;
    }
  }
  description.omeBlocks = values.Ome().blocks;
  description.extra = "OME's description";
  if (values.Ome().imagesInFile > 1 && !description.omeBlocks.empty())
  {
    description.notes.emplace_back(Message("The file holds more than one volume. The first of ",
      values.Ome().imagesInFile, " is read."));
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
  if (letters.find_first_of("xy") < shape.size())
  {
    description.notes.emplace_back(Message("The file names its axes ", letters,
      ", but is read as it is stored, with its pages for slices. Check it for a mirror image."));
  }
  letters.resize(shape.size());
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

void TiffDescription::CountSamplesAsChannels(int samples)
{
  if (fromImageJ && channels.count % samples == 0)
  {
    channels.count /= samples;
    slices.pageStep /= samples;
    frames.pageStep /= samples;
  }
}

bool TiffDescription::Append(const TiffDescription& next, std::size_t pages)
{
  const auto stepOf = [](const Axis& axis) { return axis.count > 1 ? axis.pageStep : 0; };
  Axis& slowest = stepOf(frames) > stepOf(slices) ? frames : slices;
  const auto pagesEach = static_cast<std::size_t>(Pages()) / slowest.count;
  // A block of one page has no axes.
  const bool goesOn = next.hasAxes ? next.channels.count == channels.count &&
      (&slowest == &frames ? next.slices.count == slices.count : next.frames.count == frames.count)
                                   : pagesEach == 1 && !fromImageJ;
  if (!goesOn || stepOf(channels) >= pagesEach || pages % pagesEach != 0 || !mayBeAppendedTo)
  {
    return false;
  }
  slowest = { static_cast<int>(pages / pagesEach), pagesEach };
  return true;
}

void TiffDescription::TakeForSlices(bool asked)
{
  // tifffile calls the planes of an ImageJ stack channels unless it is told otherwise.
  const bool isPlain = fromImageJ && statesSliceDistance && channels.count > 4 && frames.count == 1;
  if (slices.count > 1 || !(asked || isPlain))
  {
    return;
  }
  if (!asked)
  {
    notes.emplace_back(Message("The file has one slice with ", channels.count,
      " channels, and a distance between slices. The channels are taken for the slices."));
  }
  slices = std::exchange(frames.count > 1 ? frames : channels, {});
}

TiffDescription DescribeTiff(const TiffFile& file, const std::string& path)
{
  TiffDescription description;
  const Resolution tags = ReadResolution(file);
  // Programs that know no resolution write 72, 96 or 1 dpi.
  const double dpi = tags.pixels[0] * 25.4 / tags.unit;
  if (tags.unit > 0 && std::abs(dpi - 72) > 0.05 && std::abs(dpi - 96) > 0.05 && dpi != 1)
  {
    description.spacing = { tags.unit / tags.pixels[0], tags.unit / tags.pixels[1], 0 };
    description.unit = tags.pixels[0] > 0 ? tags.unit : 1;
  }

  const DescriptionValues values(file.Tag<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""), path);
  using Writer = DescriptionValues::Writer;
  description.mayBeAppendedTo = values.WrittenBy() != Writer::Ome;
  if (values.WrittenBy() == Writer::Ome)
  {
    ReadOme(values, file.Page().samples, description);
  }
  else if (values.WrittenBy() == Writer::ImageJ)
  {
    constexpr std::uint32_t ImageJsOwnData = 50839;
    description.extra = file.HasPrivateTag(ImageJsOwnData) ? "ImageJ's notes or overlays" : "";
    ReadImageJ(values, description);
    ReadUnits(values, tags, description);
    ReadPlace(values, description);
    description.calibration =
      Calibration(values, file.Page().shading == TiffPage::Shading::ZeroIsWhite);
  }
  else if (values.WrittenBy() == Writer::Tifffile)
  {
    ReadShape(values, file.Page(), description);
    ReadUnits(values, tags, description);
  }
  for (double& step : description.spacing)
  {
    step = std::isnormal(step) && step > 0 ? step : 0;
  }
  return description;
}

}
