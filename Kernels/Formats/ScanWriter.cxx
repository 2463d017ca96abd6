#include "Formats/ScanWriter.h"

#include "Core/HostMemory.h"
#include "Formats/Nifti.h"
#include "Formats/OutputFile.h"
#include "Formats/SliceFolder.h"
#include "Formats/Text.h"
#include "Formats/TiffFile.h"

#include <zlib.h>

namespace voxelcut
{
namespace
{

/// Writes one part after another, plain or as one gzip member.
class Appender
{
public:
  explicit Appender(const OutputFile& file)
    : file_(file)
  {
    if (deflateInit2(&stream_, 2, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    {
      throw std::bad_alloc();
    }
  }
  ~Appender() { deflateEnd(&stream_); }
  Appender(const Appender&) = delete;
  Appender& operator=(const Appender&) = delete;

  void CompressFromHere() { compressing_ = true; }

  void Append(const void* data, std::size_t bytes, const Progress& progress = {})
  {
    constexpr std::size_t Chunk = std::size_t{ 1 } << 20;
    for (std::size_t done = 0; done < bytes; done += Chunk)
    {
      const auto* chunk = static_cast<const Bytef*>(data) + done;
      const std::size_t count = std::min(Chunk, bytes - done);
      compressing_ ? Deflate(chunk, count, Z_NO_FLUSH) : Write(chunk, count);
      progress.Report(done + count, bytes);
    }
  }

  void Finish()
  {
    if (compressing_)
    {
      Deflate(nullptr, 0, Z_FINISH);
    }
  }

private:
  void Write(const void* data, std::size_t bytes)
  {
    file_.Write(offset_, data, bytes);
    offset_ += bytes;
  }

  void Deflate(const Bytef* data, std::size_t bytes, int flush)
  {
    std::vector<Bytef> output(1 << 18);
    stream_.next_in = const_cast<Bytef*>(data);
    stream_.avail_in = static_cast<uInt>(bytes);
    do
    {
      stream_.next_out = output.data();
      stream_.avail_out = static_cast<uInt>(output.size());
      deflate(&stream_, flush);
      Write(output.data(), output.size() - stream_.avail_out);
    } while (stream_.avail_out == 0);
  }

  const OutputFile& file_;
  std::uint64_t offset_ = 0;
  z_stream stream_{};
  bool compressing_ = false;
};

std::string NrrdHeaderText(const ScanLayout& layout)
{
  const char* const types[] = { "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64",
    "uint64", "float", "double" };
  const auto vector = [](double x, double y, double z)
  { return Message("(", NumberText(x), ",", NumberText(y), ",", NumberText(z), ")"); };
  const WorldMap map = MakeWorldMap(layout.geometry);
  const auto& [x, y, z] = map.toWorld.rows;
  const Vector3 origin = map.Position(map.firstIndex);
  const bool several = layout.components > 1;
  return Message("NRRD0004\ntype: ", types[static_cast<int>(layout.type)],
    "\ndimension: ", several ? 4 : 3,
    "\nspace: left-posterior-superior\nsizes: ", several ? Message(layout.components, " ") : "",
    layout.size[0], " ", layout.size[1], " ", layout.size[2],
    "\nspace directions: ", several ? "none " : "", vector(x.x, y.x, z.x), " ",
    vector(x.y, y.y, z.y), " ", vector(x.z, y.z, z.z),
    "\nspace origin: ", vector(origin.x, origin.y, origin.z), "\nkinds: ", several ? "vector " : "",
    "domain domain domain\nendian: ", HostIsBigEndian ? "big" : "little", "\nencoding: gzip\n\n");
}

void WriteNifti(Appender& out, const ScanLayout& layout, const void* values, const Threads& threads,
  const Progress& progress)
{
  const std::string header = MakeNiftiHeader(layout);
  out.Append(header.data(), header.size());
  Volume volume = { values, layout.type, layout.size, layout.components };
  const Block packed = HostBlock(layout.components > 1 ? volume.PackedBytes() : 0);
  for (int component = 0; component < layout.components; ++component)
  {
    volume.data = static_cast<const char*>(values) + component * SizeOf(layout.type);
    if (packed)
    {
      threads.PackSamples(volume, 0, volume.SampleCount(), packed.get());
    }
    const double share = 1.0 / layout.components;
    out.Append(packed ? packed.get() : values, volume.PackedBytes(),
      progress.Part(share * component, share * (component + 1)));
  }
}

/// In ImageJ's form, which most programs take the spacing from.
void WriteTiff(
  const OutputFile& file, const ScanLayout& layout, const void* values, const Progress& progress)
{
  const auto [width, height, slices] = layout.size;
  const bool large = static_cast<double>(layout.SliceBytes()) * slices > 0x1p32 * 0.9;
  const TiffFile tiff(file.TemporaryPath(), large ? "w8" : "w");
  const std::array<double, 3> steps = VoxelSteps(layout.geometry);
  const std::string description = Message("ImageJ=1.11a\nimages=", slices, "\nslices=", slices,
    "\nunit=mm\nspacing=", NumberText(steps[2]), "\n");
  const int format = SampleFormatOf(layout.type);
  const Block slice = HostBlock(layout.SliceBytes());
  for (int z = 0; z < slices; ++z)
  {
    const auto set = [&](std::uint32_t tag, auto value)
    { TIFFSetField(tiff.Handle(), tag, value); };
    set(TIFFTAG_IMAGEWIDTH, width);
    set(TIFFTAG_IMAGELENGTH, height);
    set(TIFFTAG_ROWSPERSTRIP, height);
    set(TIFFTAG_SAMPLESPERPIXEL, layout.components);
    set(TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * SizeOf(layout.type)));
    set(TIFFTAG_SAMPLEFORMAT, format);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_PHOTOMETRIC, layout.components == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    set(TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
    set(TIFFTAG_XRESOLUTION, 1 / steps[0]);
    set(TIFFTAG_YRESOLUTION, 1 / steps[1]);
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

void WriteScan(const std::string& path, const ScanLayout& layout, const void* values,
  const Threads& threads, const Progress& progress)
{
  const bool nifti = EndsWith(path, ".nii") || EndsWith(path, ".nii.gz");
  if (!nifti && !EndsWith(path, ".nrrd") && !IsTiffName(path))
  {
    throw InvalidInput(
      Message("\"", path, "\" names no format. End it in .nrrd, .nii, .nii.gz or .tif."));
  }
  OutputFile file(path);
  Appender out(file);
  if (IsTiffName(path))
  {
    WriteTiff(file, layout, values, progress);
  }
  else if (nifti)
  {
    if (EndsWith(path, ".gz"))
    {
      out.CompressFromHere();
    }
    WriteNifti(out, layout, values, threads, progress);
  }
  else
  {
    const std::string header = NrrdHeaderText(layout);
    out.Append(header.data(), header.size());
    out.CompressFromHere();
    out.Append(values, layout.SliceBytes() * layout.size[2], progress);
  }
  out.Finish();
  file.Commit();
}

Note WriteScan(
  const std::string& path, const Volume& volume, const Geometry& geometry, const Progress& progress)
{
  ScanLayout layout;
  layout.type = volume.type;
  layout.size = volume.size;
  layout.components = volume.stride;
  layout.geometry = geometry;
  WriteScan(path, layout, volume.data, Threads(), progress);
  const Geometry plain;
  return IsTiffName(path) &&
      (geometry.origin != plain.origin || geometry.direction != plain.direction)
    ? Note("TIFF keeps the voxels and their spacing, but no origin or direction. To keep the "
           "scan's place in the world too, write NIfTI or NRRD.")
    : Note();
}

}
