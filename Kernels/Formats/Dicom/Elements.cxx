#include "Formats/Dicom/Elements.h"

#include "Core/JobScope.h"
#include "Formats/Decoder.h"
#include "Formats/Text.h"

#include <algorithm>
#include <utility>

namespace voxelcut::dicom
{
namespace
{

constexpr std::uint32_t Item = 0xfffee000;
constexpr std::uint32_t ItemEnd = 0xfffee00d;
constexpr std::uint32_t SequenceEnd = 0xfffee0dd;
constexpr std::uint32_t UndefinedLength = 0xffffffff;
constexpr std::uint64_t Unbounded = UINT64_MAX;
constexpr std::size_t MostFrames = 1 << 20;

bool HasPreamble(const std::string& start)
{
  return start.size() >= 132 && start.compare(128, 4, "DICM") == 0;
}

bool IsLetters(const char* two)
{
  return two[0] >= 'A' && two[0] <= 'Z' && two[1] >= 'A' && two[1] <= 'Z';
}

template <class List>
bool IsIn(const List& list, std::uint32_t tag)
{
  return std::find(std::begin(list), std::end(list), tag) != std::end(list);
}

struct Element
{
  std::uint32_t tag;
  std::string type; // Empty if it is implicit.
  std::uint32_t length;
};

class Walker
{
public:
  Walker(Elements& elements, std::uint64_t start)
    : elements_(elements)
    , decoder_(elements.data)
    , position_(start)
  {
  }

  /// Returns where the data set starts.
  std::uint64_t ReadMetaInformation()
  {
    while (Has(8) && Peek()[0] == 2 && Peek()[1] == 0)
    {
      ReadValue(NextElement(true), &elements_.common);
    }
    return position_;
  }

  /// The first element shows how all are written, more reliably than the transfer syntax does.
  void ReadDataSet()
  {
    Require(8);
    elements_.bigEndian = bigEndian_ = Peek()[0] == 0 && Peek()[1] != 0;
    const bool typed = IsLetters(Peek() + 4);
    while (elements_.pixelTag == 0 && Has(1))
    {
      const Element element = NextElement(typed);
      if (element.tag == Pixels || element.tag == FloatPixels || element.tag == DoublePixels)
      {
        LocatePixels(element);
      }
      else
      {
        ReadElement(element, typed, &elements_.common, 0);
      }
    }
  }

private:
  /// Whether that many bytes follow. They then lie at Peek().
  bool Has(std::size_t bytes)
  {
    if (position_ < start_ || position_ + bytes > start_ + buffer_.size())
    {
      JobScope::Pulse();
      // What is left is kept, since deflated data cannot go back.
      buffer_.erase(0, position_ < start_ ? buffer_.size() : position_ - start_);
      const std::size_t kept = buffer_.size();
      start_ = position_;
      buffer_.resize(std::max<std::size_t>(bytes, 4096));
      buffer_.resize(
        kept + decoder_.ReadSome(start_ + kept, &buffer_[kept], buffer_.size() - kept));
    }
    return position_ + bytes <= start_ + buffer_.size();
  }
  const char* Peek() const { return &buffer_[position_ - start_]; }

  void Require(std::size_t bytes)
  {
    if (!Has(bytes))
    {
      Reject("it ends within an element");
    }
  }

  void Skip(std::uint32_t bytes)
  {
    if (bytes > 0)
    {
      position_ += bytes - 1;
      Require(1);
      ++position_;
    }
  }

  std::uint32_t Number(std::size_t bytes)
  {
    Require(bytes);
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < bytes; ++i)
    {
      number = number << 8 | static_cast<unsigned char>(Peek()[bigEndian_ ? i : bytes - 1 - i]);
    }
    position_ += bytes;
    return number;
  }

  Element NextElement(bool typed)
  {
    const std::uint32_t group = Number(2);
    Element element = { group << 16 | Number(2), {}, 0 };
    Require(4);
    // Some writers leave out the type of single elements.
    if (!typed || group == Item >> 16 || !IsLetters(Peek()))
    {
      element.length = Number(4);
      return element;
    }
    element.type.assign(Peek(), 2);
    const bool isLong = element.type[0] == 'O' || IsOneOf(element.type, "SQ SV UC UN UR UT UV");
    position_ += isLong ? 4 : 2;
    element.length = Number(isLong ? 4 : 2);
    return element;
  }

  void ReadValue(const Element& element, Values* values)
  {
    if (values == nullptr || !IsIn(ValuesToKeep, element.tag))
    {
      Skip(element.length);
      return;
    }
    if (element.length > 16 * MostFrames)
    {
      Reject("an element is too long");
    }
    Require(element.length);
    std::string value(Peek(), element.length);
    position_ += element.length;
    const std::size_t width = IsOneOf(element.type, "US SS AT") ? 2
      : element.type == "UL"                                    ? 4
      : element.type == "FD"                                    ? 8
                                                                : 1;
    for (std::size_t i = 0; bigEndian_ && i + width <= value.size(); i += width)
    {
      std::reverse(&value[i], &value[i] + width);
    }
    if (!value.empty())
    {
      (*values)[element.tag] = std::move(value);
    }
  }

  void ReadElement(const Element& element, bool typed, Values* values, int depth)
  {

    const bool isWanted = values != nullptr && IsIn(SequencesToEnter, element.tag);
    if (!isWanted && element.length != UndefinedLength)
    {
      ReadValue(element, values);
      return;
    }
    if (depth > 32)
    {
      Reject("its sequences never end");
    }
    // Within an element of unknown type, all are implicit and little-endian.
    const bool wasBigEndian = std::exchange(bigEndian_, bigEndian_ && element.type != "UN");
    ReadItems(element, typed && element.type != "UN", isWanted ? values : nullptr, depth + 1);
    bigEndian_ = wasBigEndian;
  }

  void ReadItems(const Element& sequence, bool typed, Values* values, int depth)
  {
    const bool holdsFragments = !sequence.type.empty() && sequence.type[0] == 'O';
    ReadUpTo(sequence, SequenceEnd, typed,
      [&](const Element& item)
      {
        if (item.tag != Item || elements_.frames.size() > MostFrames)
        {
          Reject("a sequence holds something else than items");
        }
        const bool isFrame = values == &elements_.common && sequence.tag == GroupsOfEachFrame;
        Values* own = isFrame ? &elements_.frames.emplace_back() : values;
        if (own == nullptr && (item.length != UndefinedLength || holdsFragments))
        {
          Skip(item.length);
          return;
        }
        ReadUpTo(item, ItemEnd, typed,
          [&](const Element& element) { ReadElement(element, typed, own, depth); });
      });
  }

  template <class Read>
  void ReadUpTo(const Element& holder, std::uint32_t endTag, bool typed, const Read& read)
  {
    const std::uint64_t end =
      holder.length == UndefinedLength ? Unbounded : position_ + holder.length;
    while (position_ < end)
    {
      const Element element = NextElement(typed);
      if (element.tag == endTag)
      {
        break;
      }
      read(element);
    }
    if (position_ > end)
    {
      Reject("an element is longer than its sequence");
    }
  }

  void LocatePixels(const Element& element)
  {
    elements_.pixelsAreWords = element.type == "OW";
    elements_.encapsulated = element.length == UndefinedLength;
    const auto locate = [&](const Element& part)
    {
      if (part.tag != element.tag &&
        (part.tag != Item || elements_.pixels.size() > 16 * MostFrames))
      {
        Reject("its pixels are not in fragments");
      }
      elements_.pixels.push_back({ position_, part.length });
      // Deflated pixels could be counted only by inflating them.
      const bool isThere = elements_.data.encoding == Encoding::Raw
        ? part.length == 0 || HasByteAt(position_ + part.length - 1)
        : part.length / BestDeflateRatio <= InputFile(elements_.data.path).Size();
      if (!isThere)
      {
        Reject("it ends within its pixels");
      }
      position_ += part.length;
    };
    elements_.encapsulated ? ReadUpTo(element, SequenceEnd, false, locate) : locate(element);
    elements_.pixelTag = element.tag;
  }

  bool HasByteAt(std::uint64_t offset)
  {
    char byte = 0;
    return decoder_.ReadSome(offset, &byte, 1) == 1;
  }

  [[noreturn]] void Reject(const char* sign) const { RejectAsDamaged(elements_.data.path, sign); }

  Elements& elements_;
  Decoder decoder_;
  std::uint64_t position_;
  std::uint64_t start_ = 0; // Of the buffer.
  std::string buffer_;
  bool bigEndian_ = false;
};

}

bool StartsLikeDicom(const std::string& start)
{
  if (HasPreamble(start) || start.size() < 8)
  {
    return start.size() >= 8;
  }
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(start[i]); };
  const bool little =
    byte(1) == 0 && byte(3) == 0 && (byte(0) == 2 || byte(0) == 8) && byte(2) <= 0x16;
  const bool big = byte(0) == 0 && byte(2) == 0 && byte(1) == 8 && byte(3) <= 0x16;
  const bool isPlausible =
    IsLetters(&start[4]) || (little && byte(4) > 0 && byte(5) + byte(6) + byte(7) == 0);
  // Bare samples could start in that way too, but would not go on to name a class.
  return (little || big) && isPlausible && start.find("1.2.840.10008.") != std::string::npos;
}

bool ReadElements(const std::string& path, Elements& elements)
{
  std::string start(512, '\0');
  start.resize(InputFile(path).Read(0, start.data(), start.size()));
  if (!StartsLikeDicom(start))
  {
    return false;
  }
  elements.data.path = path;
  elements.data.offset = Walker(elements, HasPreamble(start) ? 132 : 0).ReadMetaInformation();
  const auto syntax = elements.common.find(TransferSyntax);
  if (syntax != elements.common.end() && syntax->second.rfind("1.2.840.10008.1.2.1.99", 0) == 0)
  {
    elements.data.encoding = Encoding::Deflate;
  }
  Walker(elements, 0).ReadDataSet();
  return true;
}

void RejectAsDamaged(const std::string& path, const std::string& sign)
{
  throw FileError(Message(
    "\"", path, "\" is truncated or damaged: ", sign, ". Copy the file again, or move it away."));
}

}
