#include "vtkScanWriter.h"

#include "Conversion/vtkVoxelCutLabels.h"
#include "Pipeline/vtkVoxelCutFetcher.h"
#include "Pipeline/vtkVoxelCutUpdate.h"
#include "vtkScanReader.h"

#include "Formats/ScanWriter.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkScanWriter);

namespace
{

vtkVoxelCut::Piece PieceOf(vtkScanWriter* writer)
{
  const vtkVoxelCut::Piece piece(writer->GetPiece(), writer->GetNumberOfPieces());
  return piece.Processes.Count() > 1 ? piece : vtkVoxelCut::Piece(0, 1);
}

}

vtkScanWriter::vtkScanWriter()
{
  this->SetInputArrayToProcess(
    0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS_THEN_CELLS, vtkDataSetAttributes::SCALARS);
}

int vtkScanWriter::FillInputPortInformation(int /*port*/, vtkInformation* info)
{
  return vtkVoxelCut::AcceptImagesAndGroups(info);
}

int vtkScanWriter::RequestUpdateExtent(
  vtkInformation* /*request*/, vtkInformationVector** inputVector, vtkInformationVector* /*output*/)
{
  PieceOf(this).Request(inputVector[0]->GetInformationObject(0), voxelcut::Everything, 0);
  return 1;
}

void vtkScanWriter::WriteFile(vtkInformation* inInfo, const voxelcut::Progress& progress)
{
  const vtkVoxelCut::Piece piece = PieceOf(this);
  piece.Processes.Together(
    [&]
    {
      this->CheckMayWrite();
      this->CheckIsNoSource(voxelcut::FilesWrittenFor(this->GetFileName()).back());
    });
  const std::vector<vtkAlgorithm*> upstream = this->Upstream();
  const auto found = std::find_if(upstream.begin(), upstream.end(), vtkScanReader::SafeDownCast);
  const voxelcut::Scan* scan =
    found == upstream.end() ? nullptr : vtkScanReader::SafeDownCast(*found)->Scan.get();
  const auto choose = [&](vtkImageData* image)
  {
    int association = vtkDataObject::FIELD_ASSOCIATION_NONE;
    vtkAbstractArray* array = this->GetInputAbstractArrayToProcess(0, image, association);
    return vtkVoxelCut::CheckedSamples(this, 0, image, array, association);
  };
  const vtkVoxelCut::Update update(inInfo, piece, voxelcut::Everything, choose);
  const std::vector<vtkVoxelCut::SplitImage> images = update.Images();
  if (images.size() != 1)
  {
    throw voxelcut::InvalidInput(voxelcut::Message("The input has ", images.size(),
      " images, and a file holds one. Extract the block that you want."));
  }
  const vtkVoxelCut::Samples samples =
    vtkVoxelCut::Fetcher().Gather(images.front(), voxelcut::Everything);
  piece.Processes.Together(
    [&]
    {
      if (samples.Image)
      {
        vtkVoxelCut::ImageInput image;
        image.Set(samples, 0);
        WriteScan(this->GetFileName(), image.Volume, image.Geometry,
          scan ? scan->Layout().provenance : voxelcut::Provenance(), progress,
          vtkVoxelCut::LabelTablesOf(
            samples.Array->GetName(), images.front().Parts.front().Source.Image->GetFieldData()));
      }
    });
}
