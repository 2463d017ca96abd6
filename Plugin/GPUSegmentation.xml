<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <VoxelCutSegmentationProxy name="GPUSegmentation" class="vtkGPUSegmentation" label="GPU Segmentation">
      <Documentation short_help="Segments several named objects, on three slices and in 3D.">
        An editor for all objects of a scan, with GrabCut and with exact tools. It gives one label map
        and the objects' surfaces.
      </Documentation>
      <OutputPort name="Labels" index="0"/>
      <OutputPort name="Surfaces" index="1"/>
      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkImageData"/>
        </DataTypeDomain>
        <InputArrayDomain name="input_array" attribute_type="any"/>
        <Documentation>An image with an array on its points or cells.</Documentation>
      </InputProperty>
      <InputProperty name="LabelMap" command="SetInputConnection" port_index="1" null_on_empty="1">
        <DataTypeDomain name="input_type">
          <DataType value="vtkImageData"/>
        </DataTypeDomain>
        <Hints>
          <Optional/>
        </Hints>
        <Documentation>A label map to start from. It counts until objects are stored.</Documentation>
      </InputProperty>
      <StringVectorProperty name="Edits" command="SetEdits" number_of_elements="1" default_values=""
                            animateable="0" no_custom_default="1" panel_widget="VoxelCutEditor">
        <Documentation>The uses of the tools, as JSON objects one after another.</Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="Objects" command="SetObjects" number_of_elements="1" default_values=""
                            animateable="0" no_custom_default="1" panel_widget="VoxelCutNone">
        <Documentation>The objects that the edits start from, with their voxels, compressed.</Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="Scalars" command="SetInputArrayToProcess" panel_visibility="advanced"
                            number_of_elements="5" element_types="0 0 0 0 2" animateable="0">
        <ArrayListDomain name="array_list" attribute_type="Scalars" input_domain_name="input_array">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>The array to segment. Cell data is taken at the cells' centres.</Documentation>
      </StringVectorProperty>
      @Smoothing@
      @ArrayComponent@
      <IntVectorProperty name="ComputeSurface" command="SetComputeSurface" number_of_elements="1"
                         default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Make the surfaces of the visible objects.</Documentation>
      </IntVectorProperty>
      <StringVectorProperty name="Table" command="GetTable" information_only="1"
                            number_of_elements="1" default_values="" panel_visibility="never">
        <SimpleStringInformationHelper/>
        <Documentation>The objects with their volumes and mean greys, as JSON.</Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="Legend" command="GetLegend" information_only="1" panel_visibility="never">
        <StringArrayHelper/>
        <Documentation>The value, the name and the colour of each visible object.</Documentation>
      </StringVectorProperty>
      <PropertyGroup label="Objects">
        <Property name="Edits"/>
      </PropertyGroup>
      @EXECUTION_PROPERTIES@
      <Hints>
        <ShowInMenu category="VoxelCut" icon=":/VoxelCut/GPUSegmentation.svg"/>
        <!-- The scan keeps its outline. That of the label map would be made anew for each edit. -->
        <View port="0" type="None"/>
        <Visibility replace_input="2"/>
        <Representation port="1" view="RenderView" type="GPUSurfaceRepresentation"/>
        <Representation port="1" view="RenderViewWithEDL" type="GPUSurfaceRepresentation"/>
      </Hints>
    </VoxelCutSegmentationProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
