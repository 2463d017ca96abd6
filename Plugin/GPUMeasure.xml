<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUMeasure" class="vtkGPUMeasure" label="GPU Measure">
      <Documentation short_help="Measures a specimen's porosity, and each of its pores.">
        Gives the total, open and closed porosity, a table of the pores, particles or labels, and the
        figures for bone. Lengths are in world units.
      </Documentation>
      <OutputPort name="Volume" index="0"/>
      <OutputPort name="Surface" index="1"/>
      <OutputPort name="Table" index="2"/>
      @SPECIMEN_PROPERTIES@
      @TableOf@
      @MinimumVoxels@
      <StringVectorProperty name="GreyArray" command="SetGreyArray" number_of_elements="1"
                            default_values="" animateable="0" panel_visibility="advanced">
        <Documentation>The name of another array of the input, which gives the mean greys of a mask's objects.</Documentation>
      </StringVectorProperty>
      @ColorColumn@
      @ComputeThickness@
      <IntVectorProperty name="ComputeSurface" command="SetComputeSurface" number_of_elements="1"
                         default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>Make the surface of the table's objects.</Documentation>
      </IntVectorProperty>
      @EXECUTION_PROPERTIES@
      <Hints>
        <ShowInMenu category="VoxelCut" icon=":/VoxelCut/GPUMeasure.svg"/>
        <Representation port="1" view="RenderView" type="GPUSurfaceRepresentation"/>
        <Representation port="1" view="RenderViewWithEDL" type="GPUSurfaceRepresentation"/>
        <View port="2" type="SpreadSheetView"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
