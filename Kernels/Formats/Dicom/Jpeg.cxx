// Compiled once for each of GDCM's three JPEG libraries, with that one's folder on the path.
#include "Formats/Dicom/Codecs.h"

#include <cstdio>
#include <memory>
#include <vector>

extern "C"
{
#include <jpeglib.h>
// It needs the one above.
#include <jerror.h>
}

namespace voxelcut::dicom
{
namespace
{

[[noreturn]] void Fail(j_common_ptr state)
{
  char text[JMSG_LENGTH_MAX];
  state->err->format_message(state, text);
  throw CodecError(std::string("JPEG reports \"") + text + "\"");
}

/// After most warnings, the library goes on with made-up pixels.
void Warn(j_common_ptr state, int level)
{
  const int code = state->err->msg_code;
  const bool isPadding = code == JWRN_EXTRANEOUS_DATA && state->err->msg_parm.i[0] <= 8;
  if (level < 0 && !isPadding && code != JWRN_JFIF_MAJOR && code != JWRN_NOT_SEQUENTIAL &&
    code != JWRN_ADOBE_XFORM)
  {
    Fail(state);
  }
}

jpeg_source_mgr SourceOf(const std::string& stored)
{
  jpeg_source_mgr source = {};
  source.next_input_byte = reinterpret_cast<const JOCTET*>(stored.data());
  source.bytes_in_buffer = stored.size();
  source.init_source = source.term_source = [](j_decompress_ptr) {};
  source.resync_to_restart = jpeg_resync_to_restart;
  // Some writers leave out the last marker. If pixels are missing too, the library warns.
  source.fill_input_buffer = [](j_decompress_ptr state) -> boolean
  {
    static const JOCTET end[] = { 0xff, JPEG_EOI };
    state->src->next_input_byte = end;
    state->src->bytes_in_buffer = sizeof(end);
    return TRUE;
  };
  source.skip_input_data = [](j_decompress_ptr state, long count)
  {
    const std::size_t skipped =
      std::min<std::size_t>(std::max(count, 0L), state->src->bytes_in_buffer);
    state->src->next_input_byte += skipped;
    state->src->bytes_in_buffer -= skipped;
  };
  return source;
}

}

template <>
void DecompressJpeg<BITS_IN_JSAMPLE>(
  const std::string& stored, const PixelForm& form, std::byte* target)
{
  jpeg_error_mgr errors = {};
  jpeg_decompress_struct state = {};
  state.err = jpeg_std_error(&errors);
  errors.error_exit = Fail;
  errors.emit_message = Warn;
  const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> owner(
    &state, jpeg_destroy_decompress);
  jpeg_create_decompress(&state);
  jpeg_source_mgr source = SourceOf(stored);
  state.src = &source;
  jpeg_read_header(&state, TRUE);
  CheckPicture(
    form, state.image_width, state.image_height, state.num_components, state.data_precision);
  // The file's header says what the colours are.
  state.jpeg_color_space = state.out_color_space = JCS_UNKNOWN;
  jpeg_start_decompress(&state);
  std::vector<JSAMPLE> row(static_cast<std::size_t>(form.width) * form.samples);
  for (int y = 0; y < form.height; ++y)
  {
    JSAMPROW rows[] = { row.data() };
    jpeg_read_scanlines(&state, rows, 1);
    StoreWords(row.data(), row.size(), form, target, y * row.size(), 1);
  }
  jpeg_finish_decompress(&state);
}

}
