// Gives every label a name and a colour.
#pragma once

#include "Formats/LabelTable.h"
#include "LabelSurfaces/Runs.h"
#include "Mesh/Mesh.h"

namespace voxelcut
{

struct Label
{
  std::int64_t value;
  std::string name;
  Colour colour;
  std::uint64_t voxels;
};

/// Neighbouring numbers get colours that are far apart.
Colour ColourOfLabel(std::uint64_t number);

/// In the order of their values. A label that the table lacks is called "Label 7", and gets a
/// colour by its value that no other has.
std::vector<Label> DescribeLabels(const labels::Runs& runs, const LabelTable& table);

/// The same for those of a mesh's sides, whose voxels are not known. Throws InvalidInput.
std::vector<Label> DescribeLabels(const Mesh& mesh, const LabelTable& table);

}
