#include "Environment.h"

#include "Formats/ScanWriter.h"
#include "Formats/Tiff/TiffFile.h"

#include <bzlib.h>

#include <iomanip>
#include <numeric>
#include <random>

namespace voxelcut
{
namespace
{

using Values = std::vector<std::uint16_t>;

/// The parameter is a file's name, which says how to write it.
class DamagedScans : public testing::TestWithParam<std::string>
{
protected:
  void SetUp() override
  {
    std::iota(values.begin(), values.end(), 1000);
    const std::string& name = GetParam();
    if (name == "plain.mha")
    {
      Save("NDims = 3\nDimSize = 20 18 3\nElementSpacing = 1 2 3\nElementType = MET_USHORT\n"
           "TransformMatrix = 1 0 0 0 1 0 0 0 1\nElementDataFile = LOCAL\n" +
        std::string(reinterpret_cast<const char*>(values.data()), 2 * values.size()));
    }
    else if (name.rfind("as_", 0) == 0)
    {
      const std::string encoding = name.substr(3, name.size() - 8);
      Save("NRRD0004\ntype: ushort\ndimension: 4\nsizes: 1 20 18 3\nkinds: time space space space\n"
           "endian: little\nencoding: " +
        encoding + "\n\n" + Encoded(encoding));
    }
    else if (name == "numbered.mhd" || name == "listed.nhdr")
    {
      for (std::size_t z = 0; z < 3; ++z)
      {
        std::ofstream(folder / Message("z0", z))
          .write(reinterpret_cast<const char*>(&values[360 * z]), 720);
      }
      Save(name == "numbered.mhd"
          ? "NDims = 3\nDimSize = 20 18 3\nElementType = MET_USHORT\nElementDataFile = z%02d 0 2 1"
          : "NRRD0004\ntype: ushort\ndimension: 3\nsizes: 20 18 3\nendian: little\nencoding: raw\n"
            "data file: LIST 2\nz00\nz01\nz02");
    }
    else if (name.rfind("own", 0) == 0)
    {
      WriteScan(path, { values.data(), ScalarType::UInt16, Size }, {});
    }
    else
    {
      WriteTiff(name == "tiles.tif",
        name == "lzw.tif"          ? COMPRESSION_LZW
          : name == "packbits.tif" ? COMPRESSION_PACKBITS
                                   : COMPRESSION_NONE);
    }
    std::ifstream file(path, std::ios::binary);
    whole.assign(std::istreambuf_iterator<char>(file), {});
  }

  std::string Encoded(const std::string& encoding)
  {
    std::string packed(4000, '\0');
    auto size = static_cast<unsigned>(packed.size());
    BZ2_bzBuffToBuffCompress(packed.data(), &size, reinterpret_cast<char*>(values.data()),
      static_cast<unsigned>(2 * values.size()), 1, 0, 0);
    std::ostringstream digits;
    for (const std::uint16_t value : values)
    {
      digits << std::hex << std::setfill('0') << std::setw(4) << __builtin_bswap16(value);
    }
    return encoding == "hex" ? digits.str() : packed.substr(0, size);
  }

  void WriteTiff(bool tiled, int compression)
  {
    Save("");
    const TiffFile file(path, tiled ? "w8" : "w");
    for (int z = 0; z < Size[2]; ++z)
    {
      const auto set = [&](std::uint32_t tag, auto value)
      { TIFFSetField(file.Handle(), tag, value); };
      set(TIFFTAG_IMAGEWIDTH, Size[0]);
      set(TIFFTAG_IMAGELENGTH, Size[1]);
      set(TIFFTAG_BITSPERSAMPLE, 16);
      set(TIFFTAG_COMPRESSION, compression);
      set(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
      set(TIFFTAG_IMAGEDESCRIPTION,
        tiled
          ? R"(<OME><Pixels DimensionOrder="XYZCT" SizeZ="3" PhysicalSizeX="2">)"
            R"(<TiffData IFD="0" FirstZ="0" PlaneCount="2"/><TiffData IFD="2" FirstZ="2"/></Pixels></OME>)"
          : compression == COMPRESSION_LZW ? "ImageJ=1\nimages=3\nunit=um\ncf=20\nc0=1\nc1=2\n"
                                           : R"({"shape": [3, 18, 20], "axes": "ZYX"})");
      set(tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_ROWSPERSTRIP, 32);
      set(tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, 32);
      const Region piece = { { 0, 0, z },
        { tiled ? 31 : Size[0] - 1, tiled ? 31 : Size[1] - 1, z } };
      Values page(VoxelCount(piece.Size()));
      CopyShared(values.data(), AllOf(Size), page.data(), piece, 2);
      (tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(
        file.Handle(), 0, page.data(), static_cast<tmsize_t>(2 * page.size()));
      TIFFWriteDirectory(file.Handle());
    }
  }

  void Save(const std::string& content) const { std::ofstream(path, std::ios::binary) << content; }

  /// Empty if the file is refused.
  Values Read(const std::string& content) const
  {
    Save(content);
    try
    {
      const std::unique_ptr<Scan> scan = OpenScan(path);
      const ScanLayout& layout = scan->Layout();
      const std::size_t bytes = layout.SliceBytes() * layout.size[2];
      EXPECT_LT(bytes, content.size() << 20);
      Values read((bytes + 1) / 2);
      scan->Read(AllOf(layout.size), layout.timeSteps - 1, { read.data() }, Threads(1), {});
      return read;
    }
    catch (const FileError&)
    {
      return {};
    }
  }

  static constexpr Index3 Size = { 20, 18, 3 };
  Values values = Values(VoxelCount(Size));
  TemporaryFolder folder;
  std::string path = folder / GetParam();
  std::string whole;
};

INSTANTIATE_TEST_SUITE_P(, DamagedScans,
  testing::Values("own.nrrd", "own.nii", "own.nii.gz", "own.tif", "own.mha", "plain.mha",
    "plain.tif", "lzw.tif", "packbits.tif", "tiles.tif", "as_bzip2.nrrd", "as_hex.nrrd",
    "numbered.mhd", "listed.nhdr"));

TEST_P(DamagedScans, ATruncationIsRefusedOrLosesNoSample)
{
  ASSERT_EQ(Read(whole), values);
  for (std::size_t length = 0; length < whole.size(); length += 3)
  {
    const Values read = Read(whole.substr(0, length));
    ASSERT_TRUE(read.empty() || read == values) << length << " of " << whole.size();
  }
}

TEST_P(DamagedScans, ChangedBytesGiveAVolumeOrAFileError)
{
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 1500; ++round)
  {
    std::string damaged = whole;
    for (int flips = 1 + round % 4; flips > 0; --flips)
    {
      // Headers and directories lie at the ends.
      const std::size_t near =
        random() % std::min<std::size_t>(whole.size(), round % 3 == 0 ? whole.size() : 360);
      char& byte = damaged[round % 2 == 0 ? near : whole.size() - 1 - near];
      byte = static_cast<char>(round % 5 == 0 ? random() : byte ^ 1 << random() % 8);
    }
    refused += Read(damaged).empty() ? 1 : 0;
  }
  EXPECT_GT(refused, 50);
}

}
}
