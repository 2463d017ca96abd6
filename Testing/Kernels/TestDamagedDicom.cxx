#include "Environment.h"

#include "Formats/Scan.h"

#include <fstream>
#include <random>

namespace voxelcut
{
namespace
{

/// The parameter is a file among the real DICOM series.
class DamagedDicom : public testing::TestWithParam<std::string>
{
protected:
  void SetUp() override
  {
    std::ifstream file(DataFolder() / "dicom" / GetParam(), std::ios::binary);
    if (!file)
    {
      GTEST_SKIP() << "The real volumes are missing. Set VOXELCUT_DATA.";
    }
    whole.assign(std::istreambuf_iterator<char>(file), {});
  }

  /// Empty if the file is refused.
  std::vector<std::byte> Read(const std::string& content) const
  {
    const std::string path = folder / "slice.dcm";
    std::ofstream(path, std::ios::binary) << content;
    try
    {
      const std::unique_ptr<Scan> scan = OpenScan(path);
      const ScanLayout& layout = scan->Layout();
      std::vector<std::byte> read(layout.SliceBytes() * layout.size[2]);
      scan->Read(AllOf(layout.size), layout.timeSteps - 1, { read.data() }, Threads(1), {});
      return read;
    }
    catch (const FileError& error)
    {
      EXPECT_TRUE(::Contains(error.what(), path));
      return {};
    }
  }

  TemporaryFolder folder;
  std::string whole;
};

INSTANTIATE_TEST_SUITE_P(, DamagedDicom,
  testing::Values("ct_syntaxes/explicit/10.dcm", "ct_syntaxes/implicit/10.dcm",
    "ct_syntaxes/rle/10.dcm", "ct_syntaxes/jpeg_lossless/10.dcm", "ct_syntaxes/jpeg_ls/10.dcm",
    "ct_syntaxes/jpeg_2000/10.dcm", "multiframe_syntaxes/emri_small_big_endian.dcm",
    "multiframe_syntaxes/emri_small_jpeg_ls_lossless.dcm", "enhanced_mr_philips/IM_0027_fMAP.dcm"));

TEST_P(DamagedDicom, EveryTruncationIsRefused)
{
  ASSERT_FALSE(Read(whole).empty());
  for (std::size_t length = 0; length < whole.size(); length += 1 + length / 40)
  {
    ASSERT_TRUE(Read(whole.substr(0, length)).empty()) << length;
  }
}

TEST_P(DamagedDicom, ChangedBytesGiveAVolumeOrAnErrorWithTheFilesName)
{
  const std::size_t pixels =
    std::min(whole.rfind("\xe0\x7f\x10"), whole.rfind(std::string("\x7f\xe0\0\x10", 4)));
  const char* const more = std::getenv("VOXELCUT_DAMAGE_ROUNDS");
  const long rounds = more != nullptr ? std::strtol(more, nullptr, 10) : 400;
  std::mt19937 random(1);
  int refused = 0;
  for (long round = 0; round < rounds; ++round)
  {
    std::string damaged = whole;
    for (long flips = 1 + round % 4; flips > 0; --flips)
    {
      // In turn: the elements, the codec's own header, and anywhere.
      const std::size_t at = round % 3 == 0 ? random() % pixels
        : round % 3 == 1                    ? pixels + random() % 200
                                            : random() % whole.size();
      damaged[at] = static_cast<char>(round % 5 == 0 ? random() : damaged[at] ^ 1 << random() % 8);
    }
    refused += Read(damaged).empty() ? 1 : 0;
  }
  EXPECT_GT(refused, rounds / 40);
}

}
}
