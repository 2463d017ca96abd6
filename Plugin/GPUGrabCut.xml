<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUGrabCut" class="vtkGPUGrabCut" label="GPU GrabCut">
      <Documentation short_help="Cuts one object out of a volume, from a box around it.">
        Draw a box around an object, a little larger than it on every side, and get the object's mask
        and its closed surface. Seeds correct the result, and are enough without a box.
      </Documentation>
      <OutputPort name="Mask" index="0"/>
      <OutputPort name="Surface" index="1"/>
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
      <InputProperty name="Trimap" command="SetInputConnection" port_index="1" null_on_empty="1">
        <DataTypeDomain name="input_type">
          <DataType value="vtkImageData"/>
        </DataTypeDomain>
        <Hints>
          <Optional/>
        </Hints>
        <Documentation>@Trimap_help@</Documentation>
      </InputProperty>
      <StringVectorProperty name="Scalars" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2" animateable="0">
        <ArrayListDomain name="array_list" attribute_type="Scalars" input_domain_name="input_array">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>The array to segment. Cell data is taken at the cells' centres.</Documentation>
      </StringVectorProperty>
      @UseBox@
      @BoxPosition@
      @BoxRotation@
      @BoxLength@
      @BoxExtent@
      @AutomaticBox@
      <DoubleVectorProperty name="Seeds" command="AddSeed" number_of_elements="0"
        clean_command="RemoveAllSeeds" repeat_command="1" number_of_elements_per_command="5"
        panel_widget="VoxelCutSeeds">
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="X"/>
            <ComponentLabel component="1" label="Y"/>
            <ComponentLabel component="2" label="Z"/>
            <ComponentLabel component="3" label="Radius"/>
            <ComponentLabel component="4" label="Label"/>
          </ShowComponentLabels>
        </Hints>
        <Documentation>@Seeds_help@</Documentation>
      </DoubleVectorProperty>
      @SmoothnessFactor@
      <ProxyProperty name="ColorFunction" command="SetColorFunction" null_on_empty="1"
        panel_widget="VoxelCutColorMap">
        <Documentation>A colour map to see grey values through. The check box takes the array's current colour and opacity map, and follows later changes to them.</Documentation>
      </ProxyProperty>
      <ProxyProperty name="OpacityFunction" command="SetOpacityFunction" null_on_empty="1" panel_visibility="never">
        <Documentation>An opacity map to see grey values through.</Documentation>
      </ProxyProperty>
      @Smoothing@
      @ImproveTriangles@
      @Model@
      @ComponentsAsColor@
      @ArrayComponent@
      @ComputeAlpha@
      @ComputeSurface@
      <IdTypeVectorProperty name="ObjectVoxelCount" command="GetObjectVoxelCount" number_of_elements="1"
        default_values="0" information_only="1" panel_visibility="never">
        <Documentation>The object's voxels.</Documentation>
      </IdTypeVectorProperty>
      <DoubleVectorProperty name="ObjectVolume" command="GetObjectVolume" number_of_elements="1"
        default_values="0" information_only="1" panel_visibility="never">
        <Documentation>The object's volume, in world units.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="NumberOfIterations" command="GetNumberOfIterations" number_of_elements="1"
        default_values="0" information_only="1" panel_visibility="never">
        <Documentation>The cuts that led to the mask.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Energy" command="GetEnergy" number_of_elements="1"
        default_values="0" information_only="1" panel_visibility="never">
        <Documentation>The value of the last cut.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Box" panel_widget="VoxelCutBox">
        <Property name="BoxPosition" function="Position"/>
        <Property name="BoxRotation" function="Rotation"/>
        <Property name="BoxLength" function="Scale"/>
      </PropertyGroup>
      <PropertyGroup label="Brush">
        <Property name="Seeds"/>
      </PropertyGroup>
      @EXECUTION_PROPERTIES@
      <Hints>
        <ShowInMenu category="VoxelCut" icon=":/VoxelCut/GPUGrabCut.svg"/>
        <Representation port="1" view="RenderView" type="GPUSurfaceRepresentation"/>
        <Representation port="1" view="RenderViewWithEDL" type="GPUSurfaceRepresentation"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
