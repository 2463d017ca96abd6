// Lists the files that may be slices.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace voxelcut
{

constexpr const char* TiffEndings = ".tif .tiff .btf .tf8";

bool IsTiffName(const std::string& path);

/// All but hidden files and folders, sorted. A broken link is listed too, so that the slice it
/// stands for gives an error and does not go missing unnoticed. Throws FileError.
std::vector<std::filesystem::path> FilesIn(const std::filesystem::path& folder);

/// The same, and then those of the folders within it, level by level until there are `enough`.
/// Each folder counts once, whatever links lead to it.
std::vector<std::filesystem::path> FilesBelow(
  const std::filesystem::path& folder, std::size_t enough = SIZE_MAX);

std::filesystem::path FolderOf(const std::filesystem::path& file);

}
