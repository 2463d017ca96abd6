#include "Formats/Nifti.h"
#include "Formats/NiftiFields.h"
#include "Formats/NiftiForms.h"

namespace voxelcut
{

std::string MakeNiftiHeader(const ScanLayout& layout)
{
  using namespace nifti;
  const NiftiForms forms = FormsFor(layout);
  const auto [x, y, z] = layout.size;
  const int components = layout.components;
  const bool wide = forms.wide || std::max({ x, y, z, components }) > INT16_MAX;
  const Offsets& at = wide ? Version2 : Version1;
  std::string bytes(at.bytes + 4, '\0');
  const auto put = [&](auto zero, std::size_t offset, const auto& values)
  {
    for (const auto value : values)
    {
      const auto field = static_cast<decltype(zero)>(value);
      std::memcpy(&bytes[offset], &field, sizeof(field));
      offset += sizeof(field);
    }
  };
  // The field has the first type in NIfTI-1, and the second in NIfTI-2.
  const auto putEither = [&](auto narrow, auto broad, std::size_t offset, const auto& values)
  { wide ? put(broad, offset, values) : put(narrow, offset, values); };
  const std::int16_t word = 0;
  const std::int64_t longWord = 0;
  put(0, 0, std::array{ at.bytes });
  put(word, at.datatype,
    std::array<std::size_t, 2>{ static_cast<std::size_t>(Datatypes[static_cast<int>(layout.type)]),
      8 * SizeOf(layout.type) });
  putEither(
    word, longWord, at.dim, std::array{ components > 1 ? 5 : 3, x, y, z, 1, components, 1, 1 });
  putEither(word, 0, at.intent, std::array{ components > 1 ? VectorIntent : 0 });
  const auto& [handedness, dx, dy, dz] = forms.pixdim;
  putEither(0.F, 0., at.pixdim, std::array{ handedness, dx, dy, dz, 1., 1., 1., 1. });
  putEither(0.F, longWord, at.dataOffset, std::array{ bytes.size() });
  putEither(0.F, 0., at.slope, std::array{ 1, 0 });
  putEither('\0', 0, at.units, std::array{ layout.HasUnit() ? forms.unitCode : 0 });
  putEither(word, 0, at.formCodes, std::array{ forms.qformCode, forms.sformCode });
  putEither(0.F, 0., at.quaternion, forms.quaternion);
  for (std::size_t row = 0; row < 3; ++row)
  {
    putEither(0.F, 0., at.sform + row * (wide ? 32 : 16), forms.sform[row]);
  }
  if (forms.analyzeOrientation >= 0)
  {
    put('\0', at.description, Message(AnalyzeMark, forms.analyzeOrientation));
  }
  else if (!layout.HasUnit())
  {
    put('\0', at.description, std::string(NoUnitMark));
  }
  put('\0', at.magic, wide ? std::string("n+2\0\r\n\x1a\n", 8) : "n+1");
  return bytes;
}

}
