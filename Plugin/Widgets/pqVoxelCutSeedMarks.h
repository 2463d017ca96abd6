// Draws seeds where they meet a slice, and the brush's ring. They are drawn by the client alone,
// and are no part of the pipeline or the state.
#ifndef pqVoxelCutSeedMarks_h
#define pqVoxelCutSeedMarks_h

#include "pqVoxelCutSlice.h"
#include "pqVoxelCutStrokes.h"

#include <vtkActor.h>
#include <vtkNew.h>
#include <vtkPolyDataMapper.h>
#include <vtkRenderer.h>
#include <vtkWeakPointer.h>

#include <optional>

class pqVoxelCutSeedMarks
{
public:
  explicit pqVoxelCutSeedMarks(pqRenderView* view);
  ~pqVoxelCutSeedMarks();
  pqVoxelCutSeedMarks(const pqVoxelCutSeedMarks&) = delete;
  pqVoxelCutSeedMarks& operator=(const pqVoxelCutSeedMarks&) = delete;

  void draw(const pqVoxelCutFrame& frame, const pqVoxelCutSeeds& seeds,
    const std::optional<pqVoxelCutSeed>& ring);

private:
  vtkWeakPointer<vtkRenderer> Renderer;
  vtkNew<vtkPolyDataMapper> Mapper;
  vtkNew<vtkActor> Actor;
};

#endif
