<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUMedian" class="vtkGPUMedian" label="GPU Median">
      <Documentation short_help="Takes the noise out of a volume, and keeps its edges.">
        Replaces each sample by the median of those around it. Past the border, the nearest sample is
        repeated.
      </Documentation>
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
      <StringVectorProperty name="Scalars" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2" animateable="0">
        <ArrayListDomain name="array_list" attribute_type="Scalars" input_domain_name="input_array">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>The array to filter. Each component is filtered by itself.</Documentation>
      </StringVectorProperty>
      @KernelSize@
      @PerSlice@
      @EXECUTION_PROPERTIES@
      <Hints>
        <ShowInMenu category="VoxelCut" icon=":/VoxelCut/GPUMedian.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
