# Finds what Kernels links to, and names all that is missing at once.

set(missing "")
foreach(package TBB hwy nlohmann_json pugixml ZLIB BZip2 PkgConfig)
  find_package(${package} QUIET)
endforeach()
find_package(TIFF 4.5 QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(Utf8proc QUIET IMPORTED_TARGET GLOBAL libutf8proc)
  pkg_check_modules(OpenJpeg QUIET IMPORTED_TARGET GLOBAL libopenjp2>=2.5)
  pkg_check_modules(CharLS QUIET IMPORTED_TARGET GLOBAL charls>=2.3)
  pkg_check_modules(Minizip QUIET IMPORTED_TARGET GLOBAL minizip)
endif()

# Only GDCM's JPEG libraries are used. Its parser ends the program on some damaged files.
find_path(GDCM_JPEG_INCLUDE_DIR 16/jpeglib.h PATH_SUFFIXES gdcm-3.0/gdcmjpeg gdcm-3.2/gdcmjpeg)
foreach(bits 8 12 16)
  find_library(GDCM_JPEG${bits}_LIBRARY gdcmjpeg${bits})
endforeach()
if(GDCM_JPEG_INCLUDE_DIR AND GDCM_JPEG16_LIBRARY)
  set(GDCM_FOUND ON)
endif()

# The C library has iconv, but a conda prefix brings its own, whose header renames the functions.
find_library(ICONV_LIBRARY iconv)

foreach(package TBB hwy nlohmann_json pugixml ZLIB BZip2 PkgConfig TIFF Utf8proc OpenJpeg CharLS Minizip GDCM)
  if(NOT ${package}_FOUND)
    list(APPEND missing ${package})
  endif()
endforeach()
if(missing)
  list(JOIN missing ", " missing)
  message(FATAL_ERROR "These were not found: ${missing}. On Debian or Ubuntu, install libtbb-dev "
    "libhwy-dev libtiff-dev zlib1g-dev libbz2-dev libpugixml-dev libutf8proc-dev nlohmann-json3-dev "
    "libgdcm-dev libopenjp2-7-dev libcharls-dev libminizip-dev pkgconf. "
    "Elsewhere, name their prefix in CMAKE_PREFIX_PATH. The binary wheel needs none of them.")
endif()
