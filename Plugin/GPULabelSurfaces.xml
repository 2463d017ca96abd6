<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPULabelSurfaces" class="vtkGPULabelSurfaces" label="GPU Label Surfaces">
      <Documentation short_help="Smooth surfaces of a label map, which share their walls.">
        Makes the surfaces of all labels in a segmentation, or of the chosen ones. A wall between two
        labels exists once, each label is closed and manifold, and no triangles cross.
      </Documentation>
      <OutputPort name="Walls" index="0"/>
      <OutputPort name="Blocks" index="1"/>
      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkImageData"/>
        </DataTypeDomain>
        <InputArrayDomain name="input_array" attribute_type="any"/>
        <Documentation>An image with whole numbers on its points or cells.</Documentation>
      </InputProperty>
      <StringVectorProperty name="Scalars" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2" animateable="0">
        <VoxelCutLabelArrayDomain name="array_list" attribute_type="Scalars" input_domain_name="input_array">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </VoxelCutLabelArrayDomain>
        <Documentation>The array of labels, in which 0 is the background. GrabCut's mask is preferred.</Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="Labels" command="AddLabel" clean_command="RemoveAllLabels"
                            number_of_elements="0" repeat_command="1" number_of_elements_per_command="1">
        <Hints>
          <WidgetHeight number_of_rows="3"/>
        </Hints>
        <Documentation>@Labels_help@</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="MergeLabels" command="AddMergeLabels" clean_command="RemoveAllMergeLabels"
                            number_of_elements="0" repeat_command="1" number_of_elements_per_command="2"
                            panel_visibility="advanced">
        <Hints>
          <WidgetHeight number_of_rows="3"/>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="Label"/>
            <ComponentLabel component="1" label="Into"/>
          </ShowComponentLabels>
        </Hints>
        <Documentation>@MergeLabels_help@</Documentation>
      </DoubleVectorProperty>
      @Smoothing@
      @SpeckVolume@
      @ImproveTriangles@
      <StringVectorProperty name="ColorTable" command="SetColorTable" number_of_elements="1"
                            default_values="" animateable="0">
        <FileListDomain name="files"/>
        <Hints>
          <Optional/>
        </Hints>
        <Documentation>@ColorTable_help@</Documentation>
      </StringVectorProperty>
      @ComputeBlocks@
      <IntVectorProperty name="ComputeReport" command="SetComputeReport" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Add each label's voxels, volume, area, pieces and validity as field data.</Documentation>
      </IntVectorProperty>
      @ComputeNormals@
      @ArrayComponent@
      @OutputPointsPrecision@
      <StringVectorProperty name="Legend" command="GetLegend" information_only="1" panel_visibility="never">
        <StringArrayHelper/>
        <Documentation>The value, the name, and the red, green and blue of each label.</Documentation>
      </StringVectorProperty>
      <PropertyGroup label="Labels to Mesh (Empty for All)">
        <Property name="Labels"/>
      </PropertyGroup>
      @EXECUTION_PROPERTIES@
      <Hints>
        <ShowInMenu category="VoxelCut" icon=":/VoxelCut/GPULabelSurfaces.svg"/>
        <Representation view="RenderView" type="GPUSurfaceRepresentation"/>
        <Representation view="RenderViewWithEDL" type="GPUSurfaceRepresentation"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
