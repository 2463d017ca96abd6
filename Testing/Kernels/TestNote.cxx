#include "Core/Note.h"

#include <gtest/gtest.h>

namespace voxelcut
{
namespace
{

TEST(Note, EachFrontEndNamesItsOwnSettingsAndKeepsTheCause)
{
  const Note note("\"MemoryLimit.nrrd\" is too large.",
    { { "raise ", Setting::MemoryLimit }, "use a smaller volume" });
  EXPECT_EQ(note.For(FrontEnd::Filters),
    "\"MemoryLimit.nrrd\" is too large. Raise MemoryLimit, or use a smaller volume.");
  EXPECT_EQ(note.After("Block 1:").For(FrontEnd::Command),
    "Block 1: \"MemoryLimit.nrrd\" is too large. Raise --memory-limit, or use a smaller volume.");
  EXPECT_EQ(
    note.For(FrontEnd::Functions), "\"MemoryLimit.nrrd\" is too large. Use a smaller volume.");
}

}
}
