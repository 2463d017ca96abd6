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
        <Documentation>An image on the same grid: 0 for background, 1 for object, 2 for unknown.</Documentation>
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
      <IntVectorProperty name="UseBox" command="SetUseBox" number_of_elements="1"
        default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>Turn this off to segment from the object seeds and the trimap alone. Until there are any, Automatic Box applies.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="BoxPosition" command="SetBoxPosition" number_of_elements="3"
        default_values="0 0 0">
        <DoubleRangeDomain name="range"/>
        <Documentation>A corner of the box, in world coordinates.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="BoxRotation" command="SetBoxRotation" number_of_elements="3"
        default_values="0 0 0">
        <DoubleRangeDomain name="range"/>
        <Documentation>Degrees about the corner. The box stands for the smallest extent that holds it.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="BoxLength" command="SetBoxLength" number_of_elements="3"
        default_values="0 0 0">
        <DoubleRangeDomain name="range"/>
        <Documentation>The sides of the box, in world units.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="BoxExtent" command="SetBoxExtent" number_of_elements="6"
        default_values="0 -1 0 -1 0 -1" panel_visibility="advanced">
        <Documentation>The box as inclusive indices. Unless it is 0 -1 0 -1 0 -1, it replaces the box above.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="AutomaticBox" command="SetAutomaticBox" number_of_elements="1"
        default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>While no box, object seed or trimap says where the object is, look in the middle half of the volume.</Documentation>
      </IntVectorProperty>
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
        <Documentation>Balls in world coordinates, with label 1 for object and 0 for background. A later one wins.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="SmoothnessFactor" command="SetSmoothnessFactor" number_of_elements="1"
        default_values="1">
        <DoubleRangeDomain name="range" min="0" max="6"/>
        <Documentation>Multiplies the model's own smoothness. Lower it to keep thinner parts.</Documentation>
      </DoubleVectorProperty>
      <ProxyProperty name="ColorFunction" command="SetColorFunction" null_on_empty="1"
        panel_widget="VoxelCutColorMap">
        <Documentation>A colour map to see grey values through. The check box takes the array's current colour and opacity map, and follows later changes to them.</Documentation>
      </ProxyProperty>
      <ProxyProperty name="OpacityFunction" command="SetOpacityFunction" null_on_empty="1" panel_visibility="never">
        <Documentation>An opacity map to see grey values through.</Documentation>
      </ProxyProperty>
      <IntVectorProperty name="ImproveTriangles" command="SetImproveTriangles" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Move points along the surface to rid it of slivers, so that a solver accepts it.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Model" command="SetModel" number_of_elements="1"
        default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry text="Guided" value="0"/>
          <Entry text="Classic" value="1"/>
        </EnumerationDomain>
        <Documentation>Guided takes the box to be roughly tight. Classic is the textbook model, for colour images.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComponentsAsColor" command="SetComponentsAsColor" number_of_elements="1"
        default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Read an array of 3 or 4 components as RGB or RGBA.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ArrayComponent" command="SetArrayComponent" number_of_elements="1"
        default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>The component to read as grey.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputeAlpha" command="SetComputeAlpha" number_of_elements="1"
        default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Add the share of each voxel that is object.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputeSurface" command="SetComputeSurface" number_of_elements="1"
        default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Make the object's surface.</Documentation>
      </IntVectorProperty>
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
