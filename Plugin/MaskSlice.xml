<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="MaskSlice" class="vtkMaskSlice" label="Mask Slice">
      <Documentation short_help="One slice of a volume, and its mask to lay over it.">
        Shows one slice with a square for each voxel, where the volume lies in the world. The second
        output covers the voxels of the array Mask, and outlines them.
      </Documentation>
      <OutputPort name="Slice" index="0"/>
      <OutputPort name="Overlay" index="1"/>
      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkImageData"/>
        </DataTypeDomain>
        <InputArrayDomain name="input_array" attribute_type="any"/>
        <Documentation>An image, with or without an array named Mask.</Documentation>
      </InputProperty>
      <IntVectorProperty name="Plane" command="SetPlane" number_of_elements="1" default_values="5">
        <EnumerationDomain name="enum">
          <Entry text="XY" value="5"/>
          <Entry text="YZ" value="6"/>
          <Entry text="XZ" value="7"/>
        </EnumerationDomain>
        <Documentation>The two axes of the volume that the slice runs along.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Slice" command="SetSlice" number_of_elements="1" default_values="0">
        <DimensionsDomain name="dimensions" default_mode="mid">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
            <Property name="Plane" function="Direction"/>
          </RequiredProperties>
        </DimensionsDomain>
        <Documentation>The number of the slice, from 0.</Documentation>
      </IntVectorProperty>
      <Hints>
        <ShowInMenu category="VoxelCut" icon=":/VoxelCut/MaskSlice.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
