// The named fields of a text header, as people save it.
#pragma once

#include "Formats/Files.h"
#include "Formats/Text.h"

#include <map>
#include <vector>

namespace voxelcut
{

/// Units that leave the size of a voxel unknown.
constexpr const char* NoLengths = "pixel pixels voxel voxels";

/// Names are matched without regard to case or spaces. Accessors throw FileError.
class HeaderFields
{
public:
  /// `separator` stands between a name and its value in messages.
  HeaderFields(const std::string& path, const char* separator);

  const std::string& Path() const { return path_; }

  /// The next line, trimmed and without a byte-order mark. Gives up on a line without end.
  bool ReadLine(std::string& line);
  int LineNumber() const { return lineNumber_; }
  bool LineWasEnded() const { return lineWasEnded_; }

  /// Where attached data would start.
  std::uint64_t HeaderBytes() const { return headerBytes_; }

  /// Refuses a second value, unless it has the same words or numbers.
  void Add(const std::string& name, const std::string& value);

  bool Has(const std::string& name) const;
  const std::string& Text(const std::string& name) const;

  /// In lower case, without spaces, hyphens or underscores.
  std::string Keyword(const std::string& name) const;

  /// In lower case: words, "quoted strings" or (vectors), without their marks.
  std::vector<std::string> Items(const std::string& name) const;
  /// Refuses any other count.
  std::vector<std::string> Items(const std::string& name, std::size_t count) const;

  std::int64_t Integer(const std::string& name, const std::string& item) const;
  double Real(const std::string& name, const std::string& item) const;
  std::vector<double> Vector(const std::string& name, const std::string& item) const;

  /// Millimetres per `unit`. No unit, and a pixel, count as one.
  double Unit(const std::string& name, const std::string& unit) const;

  /// The value whose space-separated spellings hold the field's Keyword.
  template <class Value>
  Value Choose(const std::string& name, const std::vector<std::pair<std::string, Value>>& choices,
    const std::string& remedy) const
  {
    for (const auto& [spellings, value] : choices)
    {
      if (IsOneOf(Keyword(name), spellings))
      {
        return value;
      }
    }
    Reject(name, remedy);
  }

  /// What a program has added under names of its own, which are in lower case.
  std::map<std::string, std::string> extras;

  /// Takes all further lines for the names of files.
  void ReadListOfFiles();
  const std::vector<std::string>& ListedFiles() const { return listedFiles_; }

  /// Quotes the field, followed by `problem`.
  [[noreturn]] void Reject(const std::string& name, const std::string& problem) const;

private:
  std::string path_;
  const char* separator_;
  std::ifstream file_;
  std::map<std::string, std::string> values_;
  std::vector<std::string> listedFiles_;
  std::uint64_t headerBytes_ = 0;
  int lineNumber_ = 0;
  bool lineWasEnded_ = false;
};

}
