#include "Formats/Dicom/Attributes.h"

#include "Formats/Text.h"

#include <iconv.h>

#include <algorithm>
#include <cmath>

namespace voxelcut::dicom
{
namespace
{

/// iconv's name for the last character set that the element names.
std::string Codeset(const std::string& named)
{
  const std::pair<const char*, const char*> sets[] = { { " 192", "UTF-8" },
    { "gb18030", "GB18030" }, { "gbk", "GBK" }, { " 87", "ISO-2022-JP" }, { " 13", "SHIFT_JIS" },
    { " 149", "EUC-KR" }, { " 58", "GB2312" }, { " 101", "ISO-8859-2" }, { " 109", "ISO-8859-3" },
    { " 110", "ISO-8859-4" }, { " 144", "ISO-8859-5" }, { " 127", "ISO-8859-6" },
    { " 126", "ISO-8859-7" }, { " 138", "ISO-8859-8" }, { " 148", "ISO-8859-9" },
    { " 166", "TIS-620" }, { " 203", "ISO-8859-15" } };
  const auto* found = std::find_if(
    std::begin(sets), std::end(sets), [&](const auto& set) { return EndsWith(named, set.first); });
  return found == std::end(sets) ? "ISO-8859-1" : found->second;
}

}

const std::string& Attributes::Stored(Tag tag) const
{
  static const std::string none;
  for (const Values* values : { frame_, &elements_.common })
  {
    if (values != nullptr && values->count(tag) != 0)
    {
      return values->at(tag);
    }
  }
  return none;
}

std::string Attributes::Text(Tag tag) const
{
  const std::string& stored = Stored(tag);
  return Trimmed(stored.substr(0, stored.find('\0')));
}

std::string Attributes::Printable(Tag tag) const
{
  // The standard allows 64 characters. A longer value has swallowed other elements.
  std::string stored =
    Stored(tag).size() > 256 || Stored(tag).find('\0') < Stored(tag).find_last_not_of('\0')
    ? ""
    : Text(tag);
  std::string text(4 * stored.size(), '\0');
  char* from = stored.data();
  char* to = text.data();
  std::size_t fromBytes = stored.size();
  std::size_t toBytes = text.size();
  iconv_t converter = iconv_open("UTF-8//IGNORE", Codeset(Text(CharacterSet)).c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
  {
    return Excerpt(stored);
  }
  iconv(converter, &from, &fromBytes, &to, &toBytes);
  iconv_close(converter);
  text.resize(text.size() - toBytes);
  std::replace_if(
    text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return text;
}

std::vector<double> Attributes::Numbers(Tag tag) const
{
  std::string text = Text(tag);
  // Some writers follow their locale. A comma has no other meaning here.
  std::replace(text.begin(), text.end(), ',', '.');
  std::vector<double> numbers;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1)
  {
    end = std::min(text.find('\\', start), text.size());
    if (!ParseNumber(Trimmed(text.substr(start, end - start)), numbers.emplace_back()) ||
      !std::isfinite(numbers.back()))
    {
      return {};
    }
  }
  return numbers;
}

double Attributes::Number(Tag tag, double fallback) const
{
  const std::vector<double> numbers = Numbers(tag);
  return numbers.empty() ? fallback : numbers[0];
}

std::vector<double> Attributes::Strictly(Tag tag, std::size_t count, const char* name) const
{
  std::vector<double> numbers = Numbers(tag);
  const bool isBlank = Text(tag).find_first_not_of("\\ ") == std::string::npos;
  const auto isHuge = [](double number) { return std::abs(number) > 1e30; };
  if (!isBlank && (numbers.size() != count || std::any_of(numbers.begin(), numbers.end(), isHuge)))
  {
    RejectAsDamaged(elements_.data.path,
      Message("its ", name, " is not ", count == 1 ? "a number" : Message(count, " numbers")));
  }
  return numbers;
}

}
