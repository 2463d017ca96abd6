// Lists the files that may be slices.
#pragma once

#include <filesystem>
#include <vector>

namespace voxelcut
{

constexpr const char* TiffEndings = ".tif .tiff .btf .tf8";

bool IsTiffName(const std::string& path);

/// All but hidden files and folders, sorted. A broken link is listed too, so that the slice it
/// stands for gives an error and does not go missing unnoticed. Throws FileError.
std::vector<std::filesystem::path> FilesIn(const std::filesystem::path& folder);

}
