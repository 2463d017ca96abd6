#include "Environment.h"

#include "Formats/ScanWriter.h"
#include "Formats/TiffFile.h"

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
    else if (name.rfind("own", 0) == 0)
    {
      ScanLayout layout;
      layout.type = ScalarType::UInt16;
      layout.size = Size;
      WriteScan(path, layout, values.data(), Threads());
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
      set(TIFFTAG_IMAGEDESCRIPTION,
        tiled ? R"(<OME><Pixels DimensionOrder="XYZCT" SizeZ="3" PhysicalSizeX="2"/></OME>)"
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
  testing::Values("own.nrrd", "own.nii", "own.nii.gz", "own.tif", "plain.mha", "plain.tif",
    "lzw.tif", "packbits.tif", "tiles.tif"));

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
