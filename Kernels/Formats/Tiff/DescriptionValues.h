// The named values in a TIFF's description: ImageJ's lines, OME's XML, or tifffile's JSON.
#pragma once

#include "Formats/Tiff/OmeXml.h"

namespace voxelcut
{

/// Names and values are in lower case. Its methods throw FileError.
class DescriptionValues
{
public:
  enum class Writer
  {
    Unknown,
    ImageJ,
    Ome,
    Tifffile
  };

  /// Of OME's XML, the values are the attributes of the image's Pixels.
  DescriptionValues(const std::string& text, std::string path);

  Writer WrittenBy() const { return writer_; }

  const OmeImage& Ome() const { return ome_; }

  /// Empty if there is none. The items of a list are separated by commas.
  std::string Text(const std::string& name) const;
  double Real(const std::string& name, double fallback) const;

  /// 1 for empty text.
  int Count(const std::string& name, const std::string& text) const;
  int Count(const std::string& name) const { return Count(name, Text(name)); }

  [[noreturn]] void Reject(const std::string& name, const std::string& wanted) const;

private:
  void Add(const std::string& name, const std::string& value);
  void ReadLines(const std::string& text);
  void ReadXml(const std::string& text);
  void ReadJson(const std::string& text);
  [[noreturn]] void RejectAsDamaged(const std::string& reason) const;

  std::string path_;
  Writer writer_ = Writer::Unknown;
  std::map<std::string, std::string> values_;
  OmeImage ome_;
};

}
