<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUSimplify" class="vtkGPUSimplify" label="GPU Simplify">
      <Documentation short_help="Makes a triangle mesh lighter, and keeps it valid.">
        Reduces a surface to a number of triangles, or as far as a tolerance allows. It keeps the
        topology and the volume, and makes no triangles cross. Walls between labels stay shared.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <Documentation>A surface of triangles.</Documentation>
      </InputProperty>
      @Triangles@
      @Tolerance@
      @LongestEdge@
      <IntVectorProperty name="ComputeReport" command="SetComputeReport" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Add each triangle's RadiiRatio, and as field data the result's volume, quality, cavities and crossings.</Documentation>
      </IntVectorProperty>
      @ComputeNormals@
      <IdTypeVectorProperty name="TriangleCount" command="GetTriangleCount" number_of_elements="1"
                            default_values="0" information_only="1" panel_visibility="never">
        <Documentation>The triangles that are left.</Documentation>
      </IdTypeVectorProperty>
      <DoubleVectorProperty name="Distance" command="GetDistance" number_of_elements="1"
                            default_values="0" information_only="1" panel_visibility="never">
        <Documentation>No point of the input or of the output is farther than this from the other.</Documentation>
      </DoubleVectorProperty>
      <StringVectorProperty name="Legend" command="GetLegend" information_only="1" panel_visibility="never">
        <StringArrayHelper/>
        <Documentation>The value, the name, and the red, green and blue of each label.</Documentation>
      </StringVectorProperty>
      <PropertyGroup label="Limits (All 0 for a Tenth)">
        <Property name="Triangles"/>
        <Property name="Tolerance"/>
        <Property name="LongestEdge"/>
      </PropertyGroup>
      @EXECUTION_PROPERTIES@
      <Hints>
        <ShowInMenu category="VoxelCut" icon=":/VoxelCut/GPUSimplify.svg"/>
        <Representation view="RenderView" type="GPUSurfaceRepresentation"/>
        <Representation view="RenderViewWithEDL" type="GPUSurfaceRepresentation"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
