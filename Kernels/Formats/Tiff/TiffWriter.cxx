#include "Formats/Tiff/TiffWriter.h"

#include "Core/HostMemory.h"
#include "Formats/Text.h"
#include "Formats/Tiff/TiffDescription.h"

namespace voxelcut
{
namespace
{

/// In ImageJ's form. Only for centimetres do its unit and that of the tags agree.
std::string Description(const ScanLayout& layout)
{
  std::string text = Message("ImageJ=1.11a\nimages=", layout.size[2], "\nslices=", layout.size[2]);
  if (!layout.HasUnit())
  {
    return text + "\n";
  }
  const std::array<double, 3> steps = VoxelSteps(layout.geometry);
  const WorldMap map = MakeWorldMap(layout.geometry);
  const Vector3 origin = map.Position(map.firstIndex);
  const double origins[3] = { origin.x, origin.y, origin.z };
  text += Message("\nunit=cm\nspacing=", NumberText(steps[2] / 10), "\n", PlaceKey, "=");
  for (std::size_t row = 0; row < 3; ++row)
  {
    const Vector3& r = map.toWorld.rows[row];
    for (const double entry : { r.x, r.y, r.z, origins[row] })
    {
      text += NumberText(entry) + " ";
    }
  }
  text.back() = '\n';
  return text;
}

}

void WriteTiff(
  const OutputFile& file, const ScanLayout& layout, const void* values, const Progress& progress)
{
  const auto [width, height, slices] = layout.size;
  if (layout.components > UINT16_MAX)
  {
    throw InvalidInput(
      Message("TIFF holds 65535 components, not ", layout.components, ". Write NRRD."));
  }
  const bool large = static_cast<double>(layout.SliceBytes()) * slices > 0x1p32 * 0.9;
  const TiffFile tiff(file.TemporaryPath(), large ? "w8" : "w");
  const std::array<double, 3> steps = VoxelSteps(layout.geometry);
  const std::string description = Description(layout);
  const bool isColour = layout.components == 3 || layout.components == 4;
  const std::vector<std::uint16_t> extras(layout.components - (isColour ? 3 : 1),
    isColour ? EXTRASAMPLE_UNASSALPHA : EXTRASAMPLE_UNSPECIFIED);
  const Block slice = HostBlock(layout.SliceBytes());
  for (int z = 0; z < slices; ++z)
  {
    const auto set = [&](std::uint32_t tag, auto... value)
    { TIFFSetField(tiff.Handle(), tag, value...); };
    set(TIFFTAG_IMAGEWIDTH, width);
    set(TIFFTAG_IMAGELENGTH, height);
    set(TIFFTAG_ROWSPERSTRIP, height);
    set(TIFFTAG_SAMPLESPERPIXEL, layout.components);
    set(TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * SizeOf(layout.type)));
    set(TIFFTAG_SAMPLEFORMAT, SampleFormatOf(layout.type));
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_PHOTOMETRIC, isColour ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    if (layout.HasUnit())
    {
      set(TIFFTAG_RESOLUTIONUNIT, RESUNIT_CENTIMETER);
      set(TIFFTAG_XRESOLUTION, 10 / steps[0]);
      set(TIFFTAG_YRESOLUTION, 10 / steps[1]);
    }
    if (!extras.empty())
    {
      set(TIFFTAG_EXTRASAMPLES, static_cast<int>(extras.size()), extras.data());
    }
    if (z == 0)
    {
      set(TIFFTAG_IMAGEDESCRIPTION, description.c_str());
    }
    // libtiff may change what it is given.
    std::memcpy(
      slice.get(), static_cast<const char*>(values) + z * layout.SliceBytes(), layout.SliceBytes());
    errno = 0;
    if (TIFFWriteEncodedStrip(
          tiff.Handle(), 0, slice.get(), static_cast<tmsize_t>(layout.SliceBytes())) < 0 ||
      TIFFWriteDirectory(tiff.Handle()) == 0)
    {
      file.Fail(errno != 0 ? std::generic_category().message(errno) : tiff.Complaint());
    }
    progress.Report(z + 1, slices);
  }
}

}
