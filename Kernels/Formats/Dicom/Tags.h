// The elements that are read. All others are skipped, so no name or id of a patient is ever held.
#pragma once

#include <cstdint>

namespace voxelcut::dicom
{

enum Tag : std::uint32_t
{
  StoredClass = 0x00020002,
  TransferSyntax = 0x00020010,
  CharacterSet = 0x00080005,
  ImageType = 0x00080008,
  ObjectClass = 0x00080016,
  ObjectUid = 0x00080018,
  AcquisitionDate = 0x00080022,
  AcquisitionTime = 0x00080032,
  Modality = 0x00080060,
  SeriesDescription = 0x0008103e,
  FrameType = 0x00089007,
  EchoTime = 0x00180081,
  EchoNumber = 0x00180086,
  SpacingBetweenSlices = 0x00180088,
  TriggerTime = 0x00181060,
  ImagerPixelSpacing = 0x00181164,
  EffectiveEchoTime = 0x00189082,
  DiffusionWeight = 0x00189087,
  SeriesUid = 0x0020000e,
  SeriesNumber = 0x00200011,
  AcquisitionNumber = 0x00200012,
  InstanceNumber = 0x00200013,
  Position = 0x00200032,
  Orientation = 0x00200037,
  TemporalPosition = 0x00200100,
  StackId = 0x00209056,
  InStackPosition = 0x00209057,
  TemporalIndex = 0x00209128,
  TriggerDelay = 0x00209153,
  DimensionIndices = 0x00209157,
  SamplesPerPixel = 0x00280002,
  Photometric = 0x00280004,
  PlanarConfiguration = 0x00280006,
  NumberOfFrames = 0x00280008,
  FrameIncrement = 0x00280009,
  Rows = 0x00280010,
  Columns = 0x00280011,
  PixelSpacing = 0x00280030,
  BitsAllocated = 0x00280100,
  BitsStored = 0x00280101,
  HighBit = 0x00280102,
  PixelRepresentation = 0x00280103,
  PaddingValue = 0x00280120,
  PaddingLimit = 0x00280121,
  RescaleIntercept = 0x00281052,
  RescaleSlope = 0x00281053,
  TableDescriptor = 0x00283002,
  SlicesInVolume = 0x00540081,
  FrameOffsets = 0x3004000c,
  DoseScaling = 0x3004000e,
  FloatPixels = 0x7fe00008,
  DoublePixels = 0x7fe00009,
  Pixels = 0x7fe00010
};

constexpr Tag ValuesToKeep[] = { StoredClass, TransferSyntax, CharacterSet, ImageType, ObjectClass,
  ObjectUid, AcquisitionDate, AcquisitionTime, Modality, SeriesDescription, FrameType, EchoTime,
  EchoNumber, SpacingBetweenSlices, TriggerTime, ImagerPixelSpacing, EffectiveEchoTime, SeriesUid,
  SeriesNumber, AcquisitionNumber, InstanceNumber, Position, Orientation, TemporalPosition, StackId,
  InStackPosition, TemporalIndex, TriggerDelay, SamplesPerPixel, Photometric, PlanarConfiguration,
  NumberOfFrames, FrameIncrement, Rows, Columns, PixelSpacing, BitsAllocated, BitsStored, HighBit,
  PixelRepresentation, PaddingValue, PaddingLimit, RescaleIntercept, RescaleSlope, FrameOffsets,
  DoseScaling, DiffusionWeight, DimensionIndices, SlicesInVolume, TableDescriptor };

constexpr std::uint32_t GroupsOfEachFrame = 0x52009230;

/// The functional groups of enhanced files, a table of values, and the detector of a nuclear scan.
constexpr std::uint32_t SequencesToEnter[] = { 0x00189114, 0x00189117, 0x00189118, 0x00189226,
  0x00189329, 0x00209111, 0x00209113, 0x00209116, 0x00289110, 0x00283000, 0x00289145, 0x00540022,
  0x52009229, GroupsOfEachFrame };

}
