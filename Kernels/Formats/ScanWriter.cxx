#include "Formats/ScanWriter.h"

#include "Core/HostMemory.h"
#include "Formats/Folders.h"
#include "Formats/Nifti.h"
#include "Formats/OutputFile.h"
#include "Formats/Text.h"
#include "Formats/TextHeaders.h"
#include "Formats/Tiff/TiffWriter.h"

#include <zlib.h>

namespace voxelcut
{
namespace
{

/// Writes one part after another, plain or as one compressed stream.
class Appender
{
public:
  enum Wrapper
  {
    Gzip = 16,
    Zlib = 0
  };

  explicit Appender(const OutputFile& file, Wrapper wrapper = Gzip)
    : file_(file)
  {
    if (deflateInit2(&stream_, 2, Z_DEFLATED, wrapper + MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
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

  /// Returns the bytes of the compressed part.
  std::uint64_t Finish()
  {
    if (compressing_)
    {
      Deflate(nullptr, 0, Z_FINISH);
    }
    return stream_.total_out;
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

void WriteNifti(const OutputFile& file, bool compressed, const ScanLayout& layout, Volume volume,
  const Progress& progress)
{
  Appender out(file);
  if (compressed)
  {
    out.CompressFromHere();
  }
  const std::string header = MakeNiftiHeader(layout);
  out.Append(header.data(), header.size());
  const Block packed = HostBlock(layout.components > 1 ? volume.PackedBytes() : 0);
  for (int component = 0; component < layout.components; ++component)
  {
    if (packed)
    {
      Threads().PackSamples(volume, 0, volume.SampleCount(), packed.get());
    }
    const double share = 1.0 / layout.components;
    out.Append(packed ? packed.get() : volume.data, volume.PackedBytes(),
      progress.Part(share * component, share * (component + 1)));
    volume.data = static_cast<const char*>(volume.data) + SizeOf(layout.type);
  }
  out.Finish();
}

/// Returns the bytes of the compressed samples.
std::uint64_t WriteAfterHeader(const OutputFile& file, const std::string& header,
  Appender::Wrapper wrapper, const Volume& volume, const Progress& progress)
{
  Appender out(file, wrapper);
  out.Append(header.data(), header.size());
  out.CompressFromHere();
  out.Append(volume.data, volume.PackedBytes() * volume.stride, progress);
  return out.Finish();
}

void WriteMetaImage(const OutputFile& file, const std::vector<std::string>& paths,
  const ScanLayout& layout, const Volume& volume, const Progress& progress)
{
  const bool attached = paths.size() == 1;
  const std::string name = attached ? "LOCAL" : std::filesystem::path(paths[1]).filename().string();
  std::optional<OutputFile> data;
  const std::uint64_t bytes = WriteAfterHeader(attached ? file : data.emplace(paths[1]),
    attached ? MakeMetaImageHeader(layout, name, 0) : "", Appender::Zlib, volume, progress);
  const std::string header = MakeMetaImageHeader(layout, name, bytes);
  file.Write(0, header.data(), header.size());
  if (data)
  {
    data->Commit();
  }
}

}

std::vector<std::string> FilesWrittenFor(const std::string& path)
{
  if (!EndsWith(path, ".mhd"))
  {
    return { path };
  }
  // In a header, these would start a pattern, a list or another field.
  std::filesystem::path data(path);
  std::string name = data.stem().string();
  std::replace_if(
    name.begin(), name.end(), [](char c) { return c == '%' || (c >= 0 && c < ' '); }, '_');
  name.insert(0, name.rfind("LIST", 0) == 0 || name[0] == ' ' ? "_" : "");
  return { path, data.replace_filename(name + ".zraw") };
}

void WriteScan(const std::string& path, const Volume& volume, const Geometry& geometry,
  const Provenance& provenance, const Progress& progress, const std::map<int, LabelTable>& names)
{
  if (!EndsWithOneOf(path, ".nrrd .nii .nii.gz .mha .mhd") && !IsTiffName(path))
  {
    throw InvalidInput(Message(
      "\"", path, "\" names no format. End it in .nrrd, .nii, .nii.gz, .mha, .mhd or .tif."));
  }
  ScanLayout layout;
  layout.type = volume.type;
  layout.size = volume.size;
  layout.components = volume.stride;
  layout.geometry = geometry;
  layout.provenance = provenance;
  layout.labels = { names.begin(), names.lower_bound(layout.components) };
  // A size that was given later is known.
  if (!provenance.hasUnit && geometry == Geometry())
  {
    layout.hasSpacing = {};
  }
  OutputFile file(path);
  if (IsTiffName(path))
  {
    WriteTiff(file, layout, volume.data, progress);
  }
  else if (EndsWith(path, ".nrrd"))
  {
    WriteAfterHeader(file, MakeNrrdHeader(layout), Appender::Gzip, volume, progress);
  }
  else if (EndsWithOneOf(path, ".mha .mhd"))
  {
    WriteMetaImage(file, FilesWrittenFor(path), layout, volume, progress);
  }
  else
  {
    WriteNifti(file, EndsWith(path, ".gz"), layout, volume, progress);
  }
  file.Commit();
}

}
