#include "Environment.h"

#include "Formats/Nrrd.h"

#include <zlib.h>

#include <fstream>
#include <random>

namespace voxelcut
{
namespace
{

using ::Contains;
using Values = std::vector<std::int16_t>;
using Triple = std::array<double, 3>;

const Values Expected = { 1, -2, 3, 400, 5, 6, -700, 8, 9, 10, 11, 12 };
const std::string Start = "NRRD0004\ntype: short\ndimension: 3\nsizes: 3 2 2\n";
const std::string RawStart = Start + "endian: little\nencoding: raw\n";
const std::string GzipStart = Start + "endian: little\nencoding: gzip\n";

std::string Bytes(const Values& values, bool bigEndian = false)
{
  std::string bytes;
  for (const std::int16_t value : values)
  {
    bytes += static_cast<char>(bigEndian ? value >> 8 : value);
    bytes += static_cast<char>(bigEndian ? value : value >> 8);
  }
  return bytes;
}

class Nrrd : public testing::Test
{
protected:
  std::string Write(const std::string& name, const std::string& content) const
  {
    std::ofstream(folder / name, std::ios::binary) << content;
    return folder / name;
  }

  std::string Gzip(const std::string& bytes) const
  {
    gzFile file = gzopen((folder / "part.gz").c_str(), "wb");
    gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
    gzclose(file);
    std::ifstream written(folder / "part.gz", std::ios::binary);
    return { std::istreambuf_iterator<char>(written), {} };
  }

  Values Read(const std::string& content, const std::string& name = "scan.nrrd")
  {
    header = ReadNrrdHeader(Write(name, content));
    const auto scan = OpenArrayFile(header);
    Values values((header.ValueCount() * SizeOf(header.type) + 1) / 2);
    scan->Read(AllOf(header.size), 0, { values.data() }, Threads(), {});
    warning = scan->Warning();
    return values;
  }

  std::string Failure(const std::string& content)
  {
    try
    {
      Read(content);
    }
    catch (const FileError& error)
    {
      return error.what();
    }
    return "";
  }

  const Geometry& GeometryOf(const std::string& fields)
  {
    Read(RawStart + fields + "\n" + Bytes(Expected));
    return header.geometry;
  }

  TemporaryFolder folder;
  ArrayFile header;
  std::string warning;
};

TEST_F(Nrrd, ReadsEveryEncoding)
{
  const std::string bytes = Bytes(Expected);
  EXPECT_EQ(Read(RawStart + "\n" + bytes), Expected);
  EXPECT_EQ(header.size, (std::array{ 3, 2, 2 }));
  EXPECT_EQ(Read(Start + "endian: big\nencoding: raw\n\n" + Bytes(Expected, true)), Expected);
  EXPECT_EQ(Read(GzipStart + "\n" + Gzip(bytes)), Expected);
  EXPECT_EQ(Read(GzipStart + "\n" + Gzip(bytes.substr(0, 7)) + Gzip(bytes.substr(7))), Expected);
  EXPECT_EQ(Read(Start + "encoding: ascii\n\n1 -2 +3 400\n5 6 -700 8\t9 10 11 12\n"), Expected);
  EXPECT_EQ(warning, "");
}

TEST_F(Nrrd, FindsDetachedAndSkippedData)
{
  Write("two words.raw", "a title\nxyz" + Bytes(Expected));
  const std::string detached = RawStart + "data file: two words.raw\n";
  EXPECT_EQ(Read(detached + "line skip: 1\nbyte skip: 3", "scan.nhdr"), Expected);
  EXPECT_EQ(Read(detached + "\nbyte skip: -1\n\n", "scan.nhdr"), Expected);
  EXPECT_EQ(Read(GzipStart + "byte skip: 2\n\n" + Gzip("ab" + Bytes(Expected))), Expected);
}

TEST_F(Nrrd, ReadsAHeaderAsPeopleSaveIt)
{
  EXPECT_EQ(Read("\xef\xbb\xbfNRRD0005 \r\n# note: this\r\n  Type :  Signed Short \r\nwho:=me: you"
                 "\r\nDIMENSION:3\r\nsizes:\t3  2 2\r\nEndian: LITTLE\r\nencoding: Raw\r\n\r\n" +
              Bytes(Expected)),
    Expected);
}

TEST_F(Nrrd, PutsComponentsSideBySide)
{
  const std::string start = "NRRD0004\ntype: short\ndimension: 4\nendian: little\nencoding: raw\n";
  EXPECT_EQ(
    Read(start + "sizes: 2 3 2 1\nkinds: vector domain domain domain\n\n" + Bytes(Expected)),
    Expected);
  EXPECT_EQ(header.components, 2);
  EXPECT_EQ(Read(start + "sizes: 3 2 1 2\nkinds: space space space list\n\n" + Bytes(Expected)),
    (Values{ 1, -700, -2, 8, 3, 9, 400, 10, 5, 11, 6, 12 }));
  EXPECT_EQ(Read(start + "sizes: 3 2 1 2\n\n" + Bytes(Expected)), (Values{ 1, -2, 3, 400, 5, 6 }));
  EXPECT_EQ(header.timeSteps, 2);
  EXPECT_TRUE(Contains(header.notes.at(0).For(FrontEnd::Filters), "which axis"));
}

TEST_F(Nrrd, PlacesTheVolumeInLpsAndMillimetres)
{
  EXPECT_EQ(GeometryOf("spacings: 0.5 nan 2\n").spacing, (Triple{ 0.5, 1, 2 }));
  EXPECT_EQ(
    GeometryOf("spacings: 1 2 4\nunits: \"cm\" \"mm\" \"m\"\n").spacing, (Triple{ 10, 2, 4000 }));
  EXPECT_EQ(GeometryOf("axis mins: 0 0 0\naxis maxs: 6 6 6\ncenters: cell node cell\n").origin,
    (Triple{ 1, 0, 1.5 }));
  const Geometry ras = GeometryOf("space: right-anterior-superior\nspace origin: (1, 2, 3)\n"
                                  "space directions: (0,2,0) (3,0,0) (0,0,-4)\n"
                                  "space units: \"cm\" \"cm\" \"cm\"\n");
  EXPECT_EQ(ras.origin, (Triple{ -10, -20, 30 }));
  EXPECT_EQ(ras.spacing, (Triple{ 20, 30, 40 }));
  EXPECT_EQ(ras.direction, (std::array<double, 9>{ 0, -1, 0, -1, 0, 0, 0, 0, -1 }));
}

TEST_F(Nrrd, NamesWhatIsWrong)
{
  const std::string data = "\n" + Bytes(Expected);
  EXPECT_TRUE(Contains(Failure(""), "NRRD0004"));
  EXPECT_TRUE(Contains(Failure(Start + "encoding: raw\n" + data), "\"endian\""));
  EXPECT_TRUE(Contains(Failure(RawStart + "spacings: 1,5 1 1\n" + data), "decimal point"));
  EXPECT_TRUE(Contains(Failure(RawStart + "spacings: 1 0 1\n" + data), "other than zero"));
  EXPECT_TRUE(Contains(Failure(RawStart + "spacing: 1 2 1\n" + data), "Line 7"));
  EXPECT_TRUE(Contains(Failure(RawStart + "sizes: 2 2 3\n" + data), "again"));
  EXPECT_TRUE(Contains(Failure(RawStart + "data file: gone.raw\n"), "gone.raw"));
  EXPECT_TRUE(Contains(Failure(Start + "encoding: zstd\n" + data), "raw, gzip, bzip2"));
  EXPECT_TRUE(Contains(Failure(Start + "encoding: text\n\n1 2 3 4 5 6 7 8 9 1 2 70000"), "70000"));
  EXPECT_TRUE(Contains(Failure("NRRD0004\ntype: uchar\ndimension: 3\nsizes: 9000 9000 90000\n"
                               "encoding: gzip\n\n" +
                         Gzip("x")),
    "cannot hold"));
  Read(RawStart + data + Bytes(Expected));
  EXPECT_TRUE(Contains(warning, "more than the 12 values"));
}

TEST_F(Nrrd, RefusesEveryTruncation)
{
  for (const std::string& whole :
    { RawStart + "\n" + Bytes(Expected), GzipStart + "\n" + Gzip(Bytes(Expected)) })
  {
    for (std::size_t length = 0; length < whole.size(); ++length)
    {
      EXPECT_NE(Failure(whole.substr(0, length)), "") << length;
    }
  }
}

TEST_F(Nrrd, NeverMisreadsDamagedGzipData)
{
  const std::string head = GzipStart + "\n";
  const std::string whole = head + Gzip(Bytes(Expected));
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round)
  {
    std::string damaged = whole;
    const std::size_t at = random() % whole.size();
    damaged[at] = static_cast<char>(damaged[at] ^ 1 << random() % 8);
    if (Failure(damaged).empty() && at >= head.size())
    {
      EXPECT_EQ(Read(damaged), Expected) << at;
    }
  }
}

}
}
