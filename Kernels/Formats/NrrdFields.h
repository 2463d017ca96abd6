// The text of a NRRD header, as people save it, split into fields.
#pragma once

#include "Core/Errors.h"

#include <cstdint>
#include <fstream>
#include <map>
#include <string>
#include <vector>

namespace voxelcut
{

/// Throws FileError, with the system's reason, unless `path` is a file that can be read.
std::ifstream OpenForReading(const std::string& path);

/// Field names are matched without regard to case or spaces. Accessors throw FileError.
class NrrdFields
{
public:
  explicit NrrdFields(const std::string& path);

  const std::string& Path() const { return path_; }

  /// Where attached data would start.
  std::uint64_t HeaderBytes() const { return headerBytes_; }

  bool Has(const std::string& name) const;
  const std::string& Text(const std::string& name) const;

  /// In lower case, without spaces, hyphens or underscores.
  std::string Keyword(const std::string& name) const;

  /// Exactly `count` items in lower case: words, "quoted strings" or (vectors), without their
  /// marks.
  std::vector<std::string> Items(const std::string& name, std::size_t count) const;

  std::int64_t Integer(const std::string& name, const std::string& item) const;
  double Real(const std::string& name, const std::string& item) const;
  std::vector<double> Vector(const std::string& name, const std::string& item) const;

  /// Quotes the field, followed by `problem`.
  [[noreturn]] void Reject(const std::string& name, const std::string& problem) const;

private:
  void AddLine(const std::string& line, int number);

  std::string path_;
  std::map<std::string, std::string> values_;
  std::uint64_t headerBytes_ = 0;
};

}
