<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUThickness" class="vtkGPUThickness" label="GPU Thickness">
      <Documentation short_help="The local thickness of the solid or of the pores.">
        Gives each voxel the diameter of the largest ball that holds it and fits in the solid, or in
        the pores. A ball reaches to the centre of the nearest voxel outside.
      </Documentation>
      @SPECIMEN_PROPERTIES@
      @Phase@
      @ComputeDistance@
      @EXECUTION_PROPERTIES@
      <Hints>
        <ShowInMenu category="VoxelCut" icon=":/VoxelCut/GPUThickness.svg"/>
        <Representation view="RenderView" type="Slice"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
