#include "Formats/Dicom/DicomFile.h"

#include "Formats/Decoder.h"
#include "Formats/Dicom/Attributes.h"
#include "Formats/Text.h"

#include <algorithm>
#include <cmath>

namespace voxelcut::dicom
{
namespace
{

using Content = DicomFile::Content;

[[noreturn]] void Refuse(const DicomFile& file, const std::string& what)
{
  throw FileError(Message("\"", file.data.path, "\" ", what,
    ", which VoxelCut does not read. Convert the series to NIfTI with dcm2niix."));
}

Codec CodecOf(const DicomFile& file, const std::string& syntax)
{
  const std::string family = "1.2.840.10008.1.2.";
  const std::string own = syntax.rfind(family, 0) == 0 ? syntax.substr(family.size()) : "none";
  for (const auto& [numbers, codec] : { std::pair{ "5", Codec::RunLengths },
         { "4.50 4.51 4.53 4.55 4.57 4.70", Codec::Jpeg }, { "4.80 4.81", Codec::JpegLs },
         { "4.90 4.91 4.92 4.93 4.201 4.202 4.203", Codec::Jpeg2000 } })
  {
    if (!own.empty() && IsOneOf(own, numbers))
    {
      return codec;
    }
  }
  const bool isUid =
    syntax.size() <= 64 && syntax.find_first_not_of("0123456789.") == std::string::npos;
  Refuse(file, "has its pixels in the transfer syntax " + (isUid ? syntax : "of a damaged header"));
}

PixelForm ReadForm(const Elements& elements, const DicomFile& file)
{
  const Attributes common(elements);
  const auto count = [&](Tag tag, int fallback) -> int
  { return common.Binary<std::uint16_t>(tag).value_or(fallback); };
  PixelForm form;
  form.width = count(Columns, 0);
  form.height = count(Rows, 0);
  form.samples = count(SamplesPerPixel, 1);
  const int bits = count(BitsAllocated, 0);
  const bool real = elements.pixelTag != Pixels;
  form.bitsStored = real ? bits : count(BitsStored, bits);
  form.lowBit = real ? 0 : count(HighBit, form.bitsStored - 1) + 1 - form.bitsStored;
  form.planar = form.samples > 1 && count(PlanarConfiguration, 0) == 1;
  form.swappedBytes = elements.bigEndian ? std::max(bits / 8, elements.pixelsAreWords ? 2 : 1) : 1;
  form.photometric = common.Text(Photometric);
  form.codec = elements.encapsulated ? CodecOf(file, common.Text(TransferSyntax)) : Codec::None;
  if (bits == 1 || bits == 12 || (form.codec == Codec::None && EndsWith(form.photometric, "_422")))
  {
    Refuse(file, "has packed pixels");
  }
  const int widthStep = bits == 8 ? 0 : bits == 16 ? 1 : bits == 32 ? 2 : bits == 64 ? 3 : -1;
  if (form.width == 0 || form.height == 0 || (form.samples != 1 && form.samples != 3) ||
    widthStep < (real ? 2 : 0) || form.bitsStored < 1 || form.bitsStored > bits)
  {
    RejectAsDamaged(file.data.path, "the size or the depth of its pixels is impossible");
  }
  // Codecs give the stored bits alone, and some writers get the high bit wrong.
  const bool isShifted =
    form.codec == Codec::None && form.lowBit > 0 && form.lowBit + form.bitsStored <= bits;
  form.lowBit = isShifted ? form.lowBit : 0;
  form.type = static_cast<ScalarType>(
    real ? 6 + widthStep : 2 * widthStep + (count(PixelRepresentation, 0) == 1 ? 0 : 1));
  return form;
}

std::optional<std::array<double, 2>> ReadPadding(const Attributes& common, ScalarType type)
{
  const bool isSigned = type == ScalarType::Int16 || type == ScalarType::Int8;
  const auto value = [&](Tag tag) -> double
  { return isSigned ? *common.Binary<std::int16_t>(tag) : *common.Binary<std::uint16_t>(tag); };
  if (!common.Binary<std::uint16_t>(PaddingValue))
  {
    return std::nullopt;
  }
  const double first = value(PaddingValue);
  const double last = common.Binary<std::uint16_t>(PaddingLimit) ? value(PaddingLimit) : first;
  return { { std::min(first, last), std::max(first, last) } };
}

Plane ReadPlane(const std::vector<double>& cosines, const std::string& path)
{
  const Vector3 across = { cosines[0], cosines[1], cosines[2] };
  const Vector3 down = { cosines[3], cosines[4], cosines[5] };
  if (std::abs(Dot(across, across) - 1) > 0.02 || std::abs(Dot(down, down) - 1) > 0.02 ||
    std::abs(Dot(across, down)) > 0.5)
  {
    RejectAsDamaged(path, "its orientation is not two directions");
  }
  return { across, down };
}

Frame ReadFrame(const Attributes& own, const DicomFile& file)
{
  Frame frame;
  const std::vector<double> position = own.Strictly(Position, 3, "position");
  const std::vector<double> cosines = own.Strictly(Orientation, 6, "orientation");
  frame.hasPlane = !cosines.empty();
  if (frame.hasPlane)
  {
    frame.plane = ReadPlane(cosines, file.data.path);
  }
  if (!position.empty())
  {
    frame.position = Vector3{ position[0], position[1], position[2] };
  }
  // The distance between rows comes first.
  const std::vector<double> size =
    own.Strictly(own.Has(PixelSpacing) ? PixelSpacing : ImagerPixelSpacing, 2, "pixel spacing");
  if (!size.empty() && size[0] > 0 && size[1] > 0)
  {
    frame.pixelSize = { size[1], size[0] };
  }
  frame.statedDistance = own.Number(SpacingBetweenSlices, 0);
  const std::vector<double> slope =
    own.Strictly(own.Has(DoseScaling) ? DoseScaling : RescaleSlope, 1, "slope");
  const std::vector<double> intercept = own.Strictly(RescaleIntercept, 1, "intercept");
  frame.slope = slope.empty() || slope[0] == 0 ? 1 : slope[0];
  frame.intercept = intercept.empty() ? 0 : intercept[0];
  frame.acquisition = own.Number(AcquisitionNumber, 0);
  frame.stack = own.Text(StackId);
  frame.kind = own.Text(own.Has(FrameType) ? FrameType : ImageType);
  const auto either = [&](auto binary, Tag text)
  { return binary && std::isfinite(1.0 * *binary) ? 1.0 * *binary : own.Number(text, 0); };
  frame.moment = { either(own.Binary<std::uint32_t>(TemporalIndex), TemporalPosition),
    own.Number(EchoNumber, 0), either(own.Binary<double>(EffectiveEchoTime), EchoTime),
    either(own.Binary<double>(TriggerDelay), TriggerTime),
    either(own.Binary<double>(DiffusionWeight), DiffusionWeight) };
  const std::string& indices = own.Stored(DimensionIndices);
  frame.dimensions.resize(std::min<std::size_t>(indices.size() / 4, 16));
  indices.copy(reinterpret_cast<char*>(frame.dimensions.data()), 4 * frame.dimensions.size());
  return frame;
}

/// Which fragments start a frame. The first is the table of offsets.
std::vector<bool> FindFrameStarts(const Elements& elements, std::size_t frames)
{
  const std::vector<Span>& spans = elements.pixels;
  std::vector<bool> starts(spans.size(), spans.size() == frames + 1);
  if (spans.size() <= frames + 1 || frames == 1)
  {
    starts.resize(std::max<std::size_t>(spans.size(), 2));
    starts[1] = true;
    return starts;
  }
  Decoder decoder(elements.data);
  std::vector<std::uint32_t> offsets(spans[0].bytes == 4 * frames ? frames : 0);
  decoder.Read(spans[0].offset, offsets.data(), 4 * offsets.size());
  for (std::size_t i = 1, next = 0; i < spans.size(); ++i)
  {
    std::string first(3, '\0');
    decoder.ReadSome(spans[i].offset, first.data(), offsets.empty() ? first.size() : 0);
    starts[i] = offsets.empty()
      ? first == "\xff\xd8\xff" || first == "\xff\x4f\xff"
      : next < frames && spans[i].offset - spans[1].offset == offsets[next];
    next += starts[i] ? 1 : 0;
  }
  return starts;
}

std::vector<std::vector<Span>> SpansOfFrames(
  const Elements& elements, const PixelForm& form, std::size_t frames)
{
  std::vector<std::vector<Span>> spans;
  if (elements.encapsulated)
  {
    const std::vector<bool> starts = FindFrameStarts(elements, frames);
    for (std::size_t i = 1; i < elements.pixels.size() && starts[1]; ++i)
    {
      (starts[i] ? spans.emplace_back() : spans.back()).push_back(elements.pixels[i]);
    }
  }
  // More than a row to spare means that the header has the wrong size.
  else if (const Span& all = elements.pixels[0]; all.bytes / frames >= form.Bytes() &&
           all.bytes - frames * form.Bytes() <=
             std::max<std::size_t>(128, form.Bytes() / form.height - 1))
  {
    for (std::size_t i = 0; i < frames; ++i)
    {
      spans.push_back({ { all.offset + i * form.Bytes(), form.Bytes() } });
    }
  }
  if (spans.size() != frames)
  {
    RejectAsDamaged(elements.data.path,
      Message("its pixels are not those of ", frames, frames == 1 ? " frame of " : " frames of ",
        form.width, " x ", form.height));
  }
  return spans;
}

void ReadFrames(const Elements& elements, DicomFile& file)
{
  const Attributes common(elements);
  const std::vector<double> stated = common.Strictly(NumberOfFrames, 1, "number of frames");
  const auto count =
    static_cast<std::size_t>(stated.empty() ? 1 : std::clamp(stated[0], 1.0, 0x1p20));
  std::vector<std::vector<Span>> spans = SpansOfFrames(elements, file.form, count);
  if (!elements.frames.empty() && elements.frames.size() != count)
  {
    RejectAsDamaged(file.data.path, "it does not describe each of its frames");
  }
  const std::vector<double> offsets = common.Strictly(
    FrameOffsets, count > 1 ? count : common.Numbers(FrameOffsets).size(), "frame offsets");
  // A gated nuclear scan has one volume after another.
  const std::size_t inVolume = common.Binary<std::uint16_t>(SlicesInVolume).value_or(0);
  for (std::size_t i = 0; i < count; ++i)
  {
    const auto slice = static_cast<double>(inVolume > 0 ? i % inVolume : i);
    const Attributes own(elements, elements.frames.empty() ? nullptr : &elements.frames[i]);
    Frame& frame = file.frames.emplace_back(ReadFrame(own, file));
    frame.spans = std::move(spans[i]);
    frame.number = own.Binary<std::uint32_t>(InStackPosition).value_or(0);
    frame.number = count == 1 ? file.instanceNumber : frame.number > 0 ? frame.number : slice;
    // Older files with several frames give the first one's position, and then steps.
    if (frame.position && elements.frames.empty() && count > 1 && !file.framesAreTimes)
    {
      const double step = offsets.empty() ? slice * frame.statedDistance : offsets[i] - offsets[0];
      frame.position = offsets.empty() && frame.statedDistance == 0
        ? std::nullopt
        : std::optional(*frame.position + Cross(frame.plane.across, frame.plane.down) * step);
    }
  }
}

Content Classify(const Elements& elements, const DicomFile& file)
{
  const Attributes common(elements);
  const std::string storage = "1.2.840.10008.5.1.4.1.1.";
  const auto isOfClass = [&](const std::string& number)
  { return (file.objectClass + ".").rfind(storage + number + ".", 0) == 0; };
  const auto isOfType = [&](const char* word)
  { return common.Text(ImageType).find(word) != std::string::npos; };
  if (file.objectClass == "1.2.840.10008.1.3.10")
  {
    return Content::Directory;
  }
  // Spectra have rows and columns too, and segmentations bits.
  if ((elements.pixelTag == 0 && !common.Binary<std::uint16_t>(Rows)) || isOfClass("4.2") ||
    isOfClass("66"))
  {
    return Content::NoPicture;
  }
  if (isOfType("LOCALIZER") || isOfType("SCOUT"))
  {
    return Content::Scout;
  }
  // Industrial scanners export their slices as secondary captures, but in grey and with positions.
  const bool isPlacedGrey = (common.Has(Position) || !elements.frames.empty()) &&
    common.Binary<std::uint16_t>(SamplesPerPixel).value_or(1) == 1;
  return isOfType("SCREEN") || (isOfClass("7") && !isPlacedGrey) ? Content::Screenshot
                                                                 : Content::Slices;
}

void Identify(const Elements& elements, DicomFile& file)
{
  const Attributes common(elements);
  file.objectClass = common.Text(common.Has(ObjectClass) ? ObjectClass : StoredClass);
  file.objectUid = common.Text(ObjectUid);
  file.seriesUid = common.Text(SeriesUid);
  file.seriesNumber = common.Numbers(SeriesNumber).empty()
    ? ""
    : Message(std::llround(std::clamp(common.Number(SeriesNumber, 0), -1e12, 1e12)));
  file.description = common.Printable(SeriesDescription);
  file.modality = common.Printable(Modality);
  file.instanceNumber = common.Number(InstanceNumber, 0);
  file.acquisitionTime = { common.Number(AcquisitionDate, 0), common.Number(AcquisitionTime, 0) };
  file.content = Classify(elements, file);
}

void ReadPicture(const Elements& elements, DicomFile& file)
{
  const Attributes common(elements);
  if (elements.pixelTag == 0)
  {
    RejectAsDamaged(file.data.path, "it ends before its pixels");
  }
  if (common.Text(ImageType).find("MOSAIC") != std::string::npos)
  {
    Refuse(file, "is a mosaic of slices");
  }
  if (!common.Stored(TableDescriptor).empty())
  {
    Refuse(file, "gives its values by a table");
  }
  file.form = ReadForm(elements, file);
  file.padding = ReadPadding(common, file.form.type);
  constexpr std::uint32_t FrameTimes[] = { 0x10630018, 0x10650018 }; // The group comes first.
  const std::uint32_t increment = common.Binary<std::uint32_t>(FrameIncrement).value_or(0);
  file.framesAreTimes = increment == FrameTimes[0] || increment == FrameTimes[1];
  ReadFrames(elements, file);
}

}

DicomFile ReadDicomFile(const std::string& path)
{
  DicomFile file;
  file.data.path = path;
  Elements elements;
  try
  {
    if (ReadElements(path, elements))
    {
      file.data = elements.data;
      Identify(elements, file);
      if (file.content >= Content::Scout)
      {
        ReadPicture(elements, file);
      }
    }
  }
  catch (const FileError& error)
  {
    file.frames.clear();
    file.fault = error.Why();
    if (!elements.data.path.empty())
    {
      Identify(elements, file);
    }
  }
  return file;
}

}
